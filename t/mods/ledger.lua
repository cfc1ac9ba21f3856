-- Jars in a folder of the user's: mcrun mod, and loans for one run.
local digest = require "mcrun.core.digest"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "_jars"
local mods = require "mcrun.game.mods"

local MANIFEST = "config/mcdev-mods.manifest.json"
local OLD, NEW, NEWER = jars.fabric("gems", "1"), jars.fabric("gems", "2"), jars.fabric("gems", "3")

local function mod(folder, ...)
  return harness.run { evidence = false, "mod", "--dir", folder, "--loader=fabric", ... }
end

local function gems(bytes, name)
  return { mods.read(jars.save(bytes, name or "gems.jar"), "fabric") }
end

test("install, list and remove leave the folder as it was", function()
  local folder, source = harness.folder { ["options.txt"] = "" }, jars.save(NEW, "宝石 gems.jar")
  mod(folder, "install", source):gives(0, "installed mods/宝石 gems.jar")
  local entry = { path = "mods/宝石 gems.jar", sha256 = digest.of_text(NEW), bytes = #NEW }
  local written = json.decode(files.read(folder .. "/" .. MANIFEST))
  assert_contains(written, { tool = "mcdev-mods", target = folder })
  assert_contains(written.files[1], entry)
  assert_contains(written.files[1], { source = source, replaced = false })
  assert_contains(
    json.decode(mod(folder, "list", "--format=json").stdout).jars[1],
    { state = "ok" }
  )
  mod(folder, "remove", "gem"):gives(2, "did not install 'gem'; did you mean 'gems'?")
  mod(folder, "remove", "gems"):gives(0, "removed")
  assert_eq(jars.snapshot(folder), { ["options.txt"] = "" })
  mod(folder, "list"):gives(0, "installed nothing")
end)

test("D8: a jar that was replaced comes back, after any number of builds", function()
  local folder = harness.folder { ["mods/gems.jar"] = "theirs", ["mods/gems-1.jar"] = OLD }
  local before = jars.snapshot(folder)
  mod(folder, "install", jars.save(NEW, "gems.jar")):gives(0, "gems-1.jar, mods/gems.jar is set")
  mod(folder, "install", jars.save(NEWER, "gems-3.jar")):gives(0)
  local installed = mods.installed(folder, "fabric")
  assert_eq({ #installed, installed[1].version }, { 1, "3" })
  mod(folder, "remove"):gives(0, "is back")
  assert_eq(jars.snapshot(folder), before)
end)

test("D8: an identical jar is not adopted", function()
  local folder = harness.folder { ["mods/theirs.jar"] = NEW }
  local before = jars.snapshot(folder)
  mod(folder, "install", jars.save(NEW)):gives(0, "unchanged mods/theirs.jar")
  mod(folder, "remove", "--force"):gives(0)
  assert_eq(jars.snapshot(folder), before)
end)

test("a jar that somebody changed is kept, unless that is forced", function()
  local folder = harness.folder { ["mods/gems.jar"] = OLD }
  mod(folder, "install", jars.save(NEW, "gems.jar")):gives(0)
  files.write(folder .. "/mods/gems.jar", "by hand")
  local before = jars.snapshot(folder)
  mod(folder, "list"):gives(0, "modified")
  mod(folder, "remove"):gives(1, "kept", "has changed")
  mod(folder, "install", jars.save(NEWER, "gems.jar")):gives(2, "has changed")
  assert_eq(jars.snapshot(folder), before)
  mod(folder, "remove", "--force"):gives(0)
  assert_eq(jars.snapshot(folder), { mods = true, ["mods/gems.jar"] = OLD })
end)

test("a jar that comes back never overwrites a newcomer", function()
  local folder = harness.folder { ["mods/old.jar"] = OLD }
  mod(folder, "install", jars.save(NEW)):gives(0)
  files.write(folder .. "/mods/old.jar", "newcomer")
  local before = jars.snapshot(folder)
  mod(folder, "remove", "--force"):gives(1, "another jar has taken the place of mods/old.jar")
  assert_eq(jars.snapshot(folder), before)
end)

test("D8: a refused or failed install leaves nothing unrecorded", function()
  local folder = harness.folder { ["mods/gems.jar/in the way"] = "", ["mods/old.jar"] = OLD }
  local before, other = jars.snapshot(folder), jars.save(jars.fabric("other"), "other.jar")
  mod(folder, "install", other, jars.save(jars.plugin("Shop"))):gives(2, "it is for paper")
  assert_eq(jars.snapshot(folder), before)
  mod(folder, "install", other, jars.save(NEW, "gems.jar")):gives(2, "gems.jar is a folder")
  mod(folder, "remove"):gives(0, "removed   mods/other.jar")
  assert_eq(jars.snapshot(folder), before)
end)

---Lends a jar and takes it back, but is killed before its nth rename or removal.
local KILLED = [[
local mods, left = require "mcrun.game.mods", tonumber(params.n)
local real_os = debug.getregistry()._LOADED.os
for _, name in ipairs { "rename", "remove" } do
  local real = real_os[name]
  real_os[name] = function(...)
    left = left - 1
    if left == 0 then
      real_os.execute("kill -9 " .. io.open("/proc/self/stat"):read("n"))
    end
    return real(...)
  end
end
assert(mods.lend({ mods.read(params.jar, "fabric") }, params.folder, "fabric"))()
]]

test("D8: whenever a run is killed, the next one takes back what it left", function()
  local folder = harness.folder { ["mods/gems.jar"] = OLD, ["mods/b.jar"] = NEW, ["config/a"] = "" }
  local before, jar = jars.snapshot(folder), jars.save(NEWER, "gems.jar")
  local kills = 0
  repeat
    kills = kills + 1
    local run =
      harness.lua(KILLED, "--set=n=" .. kills, "--set=jar=" .. jar, "--set=folder=" .. folder)
    mods.lend({}, folder, "fabric")()
    assert_eq(jars.snapshot(folder), before, "killed at step " .. kills)
  until run.code ~= 137
  assert(kills > 8)
end)

test("D8: a loan spares what was installed before it, and holds the folder", function()
  local folder = harness.folder()
  mod(folder, "install", jars.save(OLD, "gems.jar"), jars.save(jars.fabric("other"))):gives(0)
  local first, second =
    mods.lend(gems(NEW), folder, "fabric"), mods.lend(gems(NEW), folder, "fabric")
  mod(folder, "remove"):gives(3, "another mcrun is using them")
  mod(folder, "list"):gives(0, "lent for one run", "set aside mods/gems.jar")
  first()
  first()
  assert_eq(files.read(folder .. "/mods/gems.jar"), NEW)
  second()
  assert_eq(files.read(folder .. "/mods/gems.jar"), OLD)
  mod(folder, "list"):gives(0, "ok        mods/gems.jar", "ok        mods/mod.jar")
end)

test("a copy gets the jar in place of its rivals, and loses a loan that was left", function()
  local original = harness.folder { ["mods/old.jar"] = OLD, ["mods/x.jar"] = jars.fabric("gems_x") }
  defer(mods.lend(gems(jars.fabric("left"), "left.jar"), original, "fabric"))
  local copy, before = harness.folder(), jars.snapshot(original)
  files.copy_tree { from = original, to = copy, link = { ".jar" } }
  mods.place(gems(NEW, "old.jar"), copy, "fabric")
  assert_eq(files.list(copy .. "/mods"), { "old.jar", "x.jar" })
  assert_eq(files.read(copy .. "/mods/old.jar"), NEW)
  assert_eq(jars.snapshot(original), before)
end)

test("MCModsDevBridge's manifest is honoured", function()
  local entry = { path = "mods\\gems.jar", sha256 = digest.of_text(OLD):upper(), replaced = true }
  local folder = harness.folder {
    ["mods/gems.jar"] = OLD,
    [MANIFEST] = {
      tool = "mcdev-mods",
      target = "D:\\game",
      updatedAt = json.null,
      files = { entry },
    },
  }
  mod(folder, "remove"):gives(0)
  assert_eq(jars.snapshot(folder), { mods = true, config = true })
end)

test("D9: a manifest cannot name anything but a jar in mods/ or plugins/", function()
  local folder =
    harness.folder { ["outside.jar"] = OLD, ["game/config/a.jar"] = OLD, ["game/mods/b"] = OLD }
  for _, path in ipairs {
    "../outside.jar",
    "mods\\..\\..\\outside.jar",
    folder .. "/outside.jar",
    "config/a.jar",
    "mods/b",
  } do
    local entry = { path = path, sha256 = digest.of_text(OLD) }
    for _, record in ipairs {
      entry,
      { path = "mods/c.jar", sha256 = entry.sha256, displaced = { entry } },
    } do
      files.write(folder .. "/game/" .. MANIFEST, json.encode { files = { record } })
      local before = jars.snapshot(folder)
      mod(folder .. "/game", "remove", "--force"):gives(2, "expected a jar directly in mods/")
      assert_eq(jars.snapshot(folder), before)
    end
  end
end)

test("an instance's jars go to each side that can load them", function()
  local client = { mode = "external", loader = "fabric", gameDir = "client" }
  local folder = harness.folder {
    ["instances/mine.json"] = { loader = "paper", dir = "server", client = client },
    ["server/eula.txt"] = "",
    ["client/options.txt"] = "",
    ["gems.jar"] = NEW,
    ["shop.jar"] = jars.plugin("Shop"),
  }
  local function run(...)
    return harness.run { folder = folder, evidence = false, "mod", ... }
  end
  run("install", "gems.jar", "--side=server"):gives(2, "the server is paper")
  run("install", "gems.jar", "shop.jar"):gives(0)
  assert_eq(files.list(folder .. "/server/plugins"), { "shop.jar" })
  assert_eq(files.list(folder .. "/client/mods"), { "gems.jar" })
  run("remove", "--side=client"):gives(0)
  assert_eq(
    { files.list(folder .. "/client"), #files.list(folder .. "/server") },
    { { "options.txt" }, 3 }
  )
  run("install", "gems.jar", "--dir=client"):gives(2, "--loader")
  run("install", "gems.jar", "--instance=sandbox"):gives(2, "Minestom")
end)
