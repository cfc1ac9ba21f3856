-- Nothing outlives mcrun.exe, however it ends.
local files = require "mcrun.core.files"
local harness = require "../../_harness"

-- Far less than the ten minutes for which they would stay, and enough for Wine on a busy machine.
local PATIENCE_SECONDS = 15

-- Each of them ignores Ctrl-C, and prints its id.
local FAMILY = [[
local puppet = params.puppet
local line = ('"%s" stubborn'):format(puppet:gsub("/", "\\"))
local function show(child) print(wait_until(function() return child:output():match "id %d+\n" end, { timeout = 60 })) end
show(spawn { puppet, "stubborn" })                          -- a child
show(spawn { puppet, "apart", "--", puppet, "stubborn", cwd = "inner" }) -- a grandchild
show(spawn { puppet, "leave", "--", puppet, "stubborn" })   -- a daemon, its parent gone
print(io.popen(line):read())
spawn(os.execute, line .. " > id")
print(wait_until(function() local id = io.open "id" return id and id:read "a":match "id %d+\n" end, { timeout = 60 }))
print("all up")
if not params.finish then sleep(600) end
]]

local function start_family(...)
  local contents = { ["s.lua"] = FAMILY, ["inner/keep"] = "" }
  local run = harness.start { "s.lua", files = contents, "--set=puppet=" .. harness.PUPPET, ... }
  run.process:expect("^all up$", { timeout = 100 })
  local ids = {}
  for id in run.process:output():gmatch("id (%d+)") do
    ids[#ids + 1] = tonumber(id)
  end
  assert_eq(#ids, 5)
  return run, ids
end

local function living(ids)
  local count = 0
  for _, id in ipairs(ids) do
    count = count + (harness.is_alive(id) and 1 or 0)
  end
  return count
end

for signal, code in pairs { INT = 130, KILL = 137 } do
  test("after " .. signal, function()
    local bystander = spawn { harness.PUPPET, "plain" }
    local run, ids = start_family()
    assert_eq(living(ids), #ids)
    run:signal(signal)
    wait_until(function()
      assert_eq(living(ids), 0)
    end, { timeout = PATIENCE_SECONDS })
    assert_eq(run:finish():gives(code).results.verdict, "error")
    assert(harness.is_alive(bystander.pid))
  end)
end

test("by the time a normal run has ended", function()
  local run, ids = start_family("--set=finish=1")
  run:finish():gives(0)
  assert_eq(living(ids), 0)
end)

test(
  "after a kill the game's copy is removed, and a command that waits for the end runs",
  function()
    local temporary = harness.folder()
    local run = harness.start {
      "s.lua",
      env = { TMP = temporary, TEMP = temporary },
      files = {
        ["s.lua"] = [[
        local platform = require "mcrun.core.platform"
        local command = platform.on_cue(platform.shell "echo tidy> gone")
        local down = require("mcrun.core.process").new { name = "down", command = command, on_output = print }
        assert(down:started())
        down:linger()
        server:status()
      ]],
        ["game/eula.txt"] = "eula=true",
        ["game/server.jar"] = "",
        ["java.bat"] = ('@"%s" stubborn > "%%~dp0id"\r\n'):format(harness.PUPPET:gsub("/", "\\")),
        ["instances/mute.json"] = {
          dir = "game",
          javaExe = "./java.bat",
          args = { "-jar", "server.jar" },
          loader = "vanilla",
          driver = "console",
        },
      },
    }
    local server = wait_until(function()
      return (run:file("id") or ""):match("id (%d+)\n")
    end, { timeout = 60 })
    assert_eq(#files.list(temporary), 1)
    assert(not run:file("gone"))
    run:signal("KILL")
    wait_until(function()
      assert(not harness.is_alive(tonumber(server)))
      assert_eq(files.list(temporary), {})
      assert_eq(run:file("gone"), "tidy\r\n")
    end, { timeout = 30 })
  end
)
