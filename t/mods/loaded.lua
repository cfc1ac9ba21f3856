-- Whether the game loaded a jar. The logs are written after each loader's source.
local Output = require "mcrun.core.output"
local Side = require "mcrun.game.side"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "_jars"
local listings = require "mcrun.game.mods.listings"
local mods = require "mcrun.game.mods"

local FABRIC = [[
[10:00:00] [main/INFO]: Loading 5 mods:
	- gems_client 1.0.0
	- library 2.0
	   |-- inner 1.0.0
	   |    \-- deepest 1.0.0
	   \-- last 1.0.0
[10:00:00] [main/WARN]: Found 1 non-fabric mod:
	- stray 1.0.0
]]

local QUILT = [[
[10:00:00] [main/INFO]: Loading 2 mods:
| Index | Mod     | ID          | Version | Type   | File(s)         |
|------:|---------|-------------|---------|--------|-----------------|
|     0 | gems    | gems_client | 1.0.0   | Fabric | <mods>/gems.jar |
|     1 | A | B   | inner       | 1.0.0   | Quilt  | <mods>/ab.jar   |
Mod Table Version: 2
]]

local NEOFORGE = [[
[10:00:00] [main/INFO] [ne.ne.fm.lo.mo.ModDiscoverer/]:
     Mod List:
		Name Version (Mod Id)

		Gems (gems) for clients 1.0.0 (gems_client)
		Minecraft 1.21.1 (minecraft)
[10:00:00] [main/INFO] [mixin/]: Compatibility level set to JAVA_21
	said 1.0.0 (gems)
]]

local PAPER = [[
[10:00:00 INFO]: [Shop] Loading server plugin Shop v1.0
[10:00:00 INFO]: [ShopPlus] Enabling ShopPlus v1.0
[10:00:00 INFO]: [Old] Enabling Old v1.1*
[10:00:00 INFO]: [Throws] Enabling Throws v1.0
[10:00:00 ERROR]: Error occurred while enabling Throws v1.0 (Is it up to date?)
[10:00:00 INFO]: [Quits] Enabling Quits v1.0
[10:00:00 INFO]: [Quits] Disabling Quits v1.0
]]

local function jar_for(loader, id, version)
  local bytes = loader == "paper" and jars.plugin(id, version)
    or loader:find("forge") and jars.zip { ["META-INF/mods.toml"] = jars.mods_toml(id) }
    or jars.fabric(id, version)
  return mods.read(jars.save(bytes, id .. ".jar"), loader)
end

---What is said against the jar, or "loaded".
local function verdict(mod, log, folder, listed)
  local routes = { ["/mods"] = listed and function()
    return { mods = listed }
  end }
  local side = Side.new("server", { routes = routes })
  side.state, side.sync = {}, function() end
  local output = Output.new("game")
  output:write(log)
  output:close()
  local attempt =
    require("mcrun.core.task").spawn(mods.confirm_loaded, { mod }, side, output, folder)
  attempt:finish()
  return attempt.results[1] and "loaded" or attempt.results[2].message
end

test("G8: an id is matched whole, and only in the loader's list", function()
  for loader, log in pairs { fabric = FABRIC, quilt = QUILT, neoforge = NEOFORGE } do
    assert_eq(verdict(jar_for(loader, "gems_client"), log), "loaded")
    assert_contains(verdict(jar_for(loader, "gems"), log), "the server did not load gems.jar")
  end
  assert_contains(verdict(jar_for("fabric", "stray"), FABRIC), "did not load")
  assert_contains(verdict(jar_for("paper", "Shop"), PAPER), "did not load Shop.jar")
end)

test("nested mods, a name with a bar, and the one-line lists of old loaders", function()
  assert_eq(#listings.running("fabric", { FABRIC:match(("(.-)\n"):rep(8)) }), 5)
  assert_eq(verdict(jar_for("quilt", "inner"), QUILT), "loaded")
  assert_eq(verdict(jar_for("fabric", "a"), "Loading 2 mods: a@1.0.0, minecraft@1.16\n"), "loaded")
  local old = "[FML]: Attempting connection with missing mods [minecraft, FML, gems] at CLIENT\n"
  assert_eq(verdict(jar_for("forge", "gems"), old), "loaded")
end)

test("another version of the mod is not the jar under test", function()
  local said = verdict(jar_for("fabric", "inner", "1.0.1"), FABRIC)
  assert_contains(said, "it runs 'inner' 1.0.0 from another jar, not 1.0.1")
  assert_eq(verdict(jar_for("fabric", "inner", "1.00.0"), FABRIC), "loaded")
  assert_eq(verdict(jar_for("fabric", "inner", "${version}"), FABRIC), "loaded")
  assert_contains(
    verdict(jar_for("fabric", "library", "2"), FABRIC:gsub("2%.0", "2.1") .. ""),
    "2.1"
  )
  assert_contains(verdict(jar_for("paper", "Old", "'1.12'"), PAPER), "from another jar")
end)

test("a plugin that threw or disabled itself is not loaded", function()
  assert_eq(verdict(jar_for("paper", "ShopPlus"), PAPER), "loaded")
  assert_eq(verdict(jar_for("paper", "Old", "1.1"), PAPER), "loaded")
  assert_contains(
    verdict(jar_for("paper", "Throws"), PAPER),
    "Error occurred while enabling Throws"
  )
  local listed = { { id = "Quits", version = "1.0" } }
  assert_contains(verdict(jar_for("paper", "Quits"), PAPER, nil, listed), "Disabling Quits")
  assert_eq(#listings.running("paper", { PAPER:match(("(.-)\n"):rep(7)) }), 2)
end)

test("Forge's debug.log counts only if this start wrote it", function()
  local line =
    "[main/DEBUG]: Found valid mod file g.jar with {api,gems} mods - versions {2,1.0.0}\n"
  local folder, mod = harness.folder { ["logs/debug.log"] = line }, jar_for("forge", "gems")
  mods.place({ mod }, folder, "forge")
  assert_contains(verdict(mod, "Done\n", folder), "no sign of loading gems.jar")
  files.write(folder .. "/logs/debug.log", "again\n" .. line)
  assert_eq(verdict(mod, "Done\n", folder), "loaded")
  assert_contains(verdict(jar_for("forge", "gem"), "Done\n", folder), "did not load gem.jar")
end)

test("/mods outranks the log, unless it is empty", function()
  local mod = jar_for("fabric", "inner")
  assert_eq(verdict(mod, "", nil, { { id = "inner", version = "1.0.0" } }), "loaded")
  assert_contains(verdict(mod, FABRIC, nil, { { id = "inner_client" } }), "did not load")
  assert_eq(verdict(mod, FABRIC, nil, json.array()), "loaded")
  assert_contains(verdict(mod, "", nil, json.array()), "no sign of loading inner.jar")
end)
