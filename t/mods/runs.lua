-- Whole runs with jars, on a script that logs as Fabric does and loads nothing.
local digest = require "mcrun.core.digest"
local harness = require "../_harness"
local jars = require "_jars"

---It lists each jar in mods/ by its file name, and passes over ignored.jar.
local SERVER = [[
echo '[10:00:00] [main/INFO]: Loading 3 mods:'
for jar in mods/*.jar; do
  [ "$jar" = mods/ignored.jar ] || printf '\t- %s 1.0.0\n' "$(basename "$jar" .jar)"
done
echo '[10:00:00] [Server thread/INFO]: Starting minecraft server version 1.21.1'
echo '[10:00:00] [Server thread/INFO]: Done (0.1s)! For help, type "help"'
while read -r line && [ "$line" != stop ]; do
  echo "[10:00:00] [Server thread/INFO]: ${line##* } has no scores to show"
done
]]

local LISTS = [[
local ids = {}
for _, mod in ipairs(probe.get("server", "/mods").data.mods) do
  ids[#ids + 1] = mod.id
end
log("loaded: " .. table.concat(ids, " "))
assert(true)
]]

local function project(instance, cases)
  instance.loader, instance.dir, instance.side = "fabric", "server", "server"
  local folder = harness.folder {
    ["instances/fabric.json"] = instance,
    ["java"] = "#!/bin/sh\n" .. SERVER,
    ["server/eula.txt"] = "eula=true",
    ["server/mods/theirs.jar"] = jars.fabric("theirs"),
    ["one, and/a.jar"] = jars.fabric("a"),
    ["two/b.jar"] = jars.fabric("b"),
    ["ignored.jar"] = jars.fabric("ignored"),
    ["s.lua"] = LISTS,
    ["cases.json"] = { cases = cases },
  }
  assert_eq(spawn({ "chmod", "+x", "java", cwd = folder }):wait(), 0)
  return folder
end

local function case(name, more)
  more.name, more.instance, more.scenario = name, "fabric", "s.lua"
  return more
end

for where, instance in pairs {
  ["in a copy"] = { javaExe = "./java", args = { "nogui" } },
  ["in place"] = { start = { exe = "./java" }, gamePort = require("mcrun.core.ports").take() },
} do
  test("D6: a case gets all its jars and none of another's, " .. where, function()
    local folder = project(instance, {
      case("two", { serverMods = { "one, and/a.jar", "two\\b.jar" } }),
      case("none", {}),
      case("ignored", { serverMods = { "ignored.jar" }, expectFail = true }),
    })
    local before = jars.snapshot(folder .. "/server")
    local run = harness.run { folder = folder, "matrix", "cases.json" }
    run:gives(3, "loaded: a b theirs\n", "loaded: theirs\n", "the server did not load ignored.jar")
    assert_eq(harness.verdicts(run.results.tests), { "pass", "pass", "error" })
    assert_eq(jars.snapshot(folder .. "/server"), before)
    local pinned = json.decode(run:file("out/two/results.json")).jars
    for path, role in pairs { ["two/b.jar"] = "target", ["server/mods/theirs.jar"] = "installed" } do
      local sha256 = digest.of_file(folder .. "/" .. path)
      assert_contains(pinned, { role = role, sha256 = sha256 })
    end
    assert_contains(run:file("out/two/summary.md"), "b.jar (target): SHA-256")
  end)
end

harness.soak_test("a run on a warm game pins the jars that it started with", function()
  local folder = project({ javaExe = "./java", args = { "nogui" } }, {})
  local function mcrun(...)
    return harness.run { folder = folder, env = { MCRUN_CACHE = folder .. "/cache" }, ... }
  end
  defer(function()
    mcrun("stop", "--all")
  end)
  local first = mcrun("s.lua", "--mod=two/b.jar", "--keep-running"):gives(0).results.jars
  assert_eq(#first, 2)
  assert_eq(mcrun("s.lua", "--mod=two/b.jar"):gives(0, "the game is warm").results.jars, first)
end)
