-- The sandbox and the probe on older games, judged by the same tests in a run of their own.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local instances = require "mcrun.game.instance"
local system = require "mcrun.host.system"

local BUILD = files.folder_of(instances.share_folder())
local TESTS = { "probe/actions.lua" }
for name in ("commands display living players portals referee windows"):gmatch("%S+") do
  table.insert(TESTS, ("sandbox/%s.lua"):format(name))
end

for _, version in ipairs { "26.1.2", "1.21.11" } do
  test("Minecraft " .. version, function()
    if not harness.IS_SOAK then
      skip("`make soak` runs the older versions")
    end
    local folder = harness.folder()
    local instance = {
      loader = "minestom",
      dir = BUILD .. "/t/sandbox-" .. version,
      javaVersion = 25,
      args = { "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", "sandbox.jar" },
      client = { mode = "bot" },
    }
    files.write(folder .. "/older.json", json.encode(instance))
    files.write(
      folder .. "/version.lua",
      ('assert_eq(probe.get(server, "/status").data.version, %q)'):format(version)
    )
    local run = spawn {
      cwd = BUILD .. "/../t",
      system.binary(),
      "--instance=" .. folder .. "/older.json",
      "--evidence=" .. folder .. "/evidence",
      folder .. "/version.lua",
      table.unpack(TESTS),
    }
    local code = run:wait { timeout = 110 }
    assert(code == 0, run:output())
  end)
end
