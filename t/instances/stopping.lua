-- Servers that are hard to start or stop.
local harness = require "../_harness"
local support = require "_support"

---The sandbox, started by a script of the user's that goes on after the game has stopped.
local function wrapped(script, settings)
  local project = support.sandbox(settings)
  local java = require("mcrun.game.java").find(25)
  project:write("java", "#!/bin/sh\n" .. script:gsub("GAME", ("'%s' \"$@\""):format(java)))
  assert(os.execute(("chmod +x '%s/java'"):format(project.folder)))
  return project
end

test("D3: a server that stays after `stop` is ended by force, and that is said", function()
  local settings = { javaExe = "./java", side = "server", stopTimeoutSec = 0.5 }
  local project = wrapped('echo $$ > "$PID"; GAME; exec sleep 600', settings)
  local run = project:run { "s.lua", env = { PID = project.folder .. "/pid" } }
  run:gives(0, "did not stop within 500 ms, and was ended by force")
  assert(not harness.is_alive(tonumber(project:read("pid"))))
end)

harness.soak_test(
  "the ready line is found whatever stands before it, and an instance can name another",
  function()
    local settings = { javaExe = "./java", side = "server", driver = "console" }
    wrapped([[GAME | sed -u 's/^.*: Done/<fancy> Done/']], settings):run({ "s.lua" }):gives(0)
    settings.ready = "Open for (business)"
    wrapped([[GAME | sed -u 's/Done .*/Open for business/']], settings):run({ "s.lua" }):gives(0)
  end
)

test("a ready line alone is not believed", function()
  local project =
    support.scripted("echo 'Done (1.0s)! For help, type \"help\"'; read line; exit 1", {})
  project:run({ "s.lua", "--side=server" }):gives(3)
end)

test("SIGKILL leaves no copy, even while no server runs in it", function()
  local project = support.sandbox { side = "server" }
  project:write("s.lua", "server:kill() print 'down' sleep(600)")
  local run = project:start { "s.lua" }
  run.process:expect("^down$", { timeout = 120 })
  run:signal("KILL")
  support.wait_until_empty(project.temporary)
end)

for _, signal in ipairs { "INT", "KILL" } do
  test(("SIG%s while the folder is filled leaves nothing"):format(signal), function()
    local project = support.project {
      ["s.lua"] = [[
        require("mcrun.game.workspace").fill(function(folder)
          io.open(folder .. "/half", "w"):close()
          require("mcrun.core.timeline").emit { kind = "note", message = "filling" }
          require("mcrun.core.task").sleep(600)
        end)
      ]],
    }
    local run = project:start { "s.lua" }
    run.process:expect("filling", { timeout = 60 })
    run:signal(signal)
    support.wait_until_empty(project.temporary)
  end)
end
