-- What the agent costs: a request that needs no game thread, and its share of the server's start.
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local measure = require "_measure"
local system = require "mcrun.host.system"

local ROUNDS = 7
local REQUESTS = 2000
local SHARE = files.real_path("build/share")
local TOKEN = "mcdev"

---Starts the sandbox as its instance file does. With the agent, it is up when that says so.
local function start(with_agent)
  local port = system.free_port()
  local folder = files.folder_of(measure.file("server.properties", "server-port=" .. port))
  local command = { java.find(25), cwd = folder, env = { MCRUN_PROBE_TOKEN = TOKEN } }
  command[2] = with_agent and "-javaagent:" .. SHARE .. "/mcrun-probe.jar" or nil
  for _, word in ipairs(json.decode(files.read(SHARE .. "/instances/sandbox.json")).args) do
    command[#command + 1] = word:gsub("sandbox%.j%a%a$", function(name)
      return SHARE .. "/sandbox/" .. name
    end)
  end
  local began = now()
  local process = spawn(command)
  local address = with_agent
    and process:expect([[listening on (127\.0\.0\.1:\d+)]], { timeout = 60 })
  wait_until(function()
    return process:output():find("Done (", 1, true) ~= nil
  end, { timeout = 60, interval = 0.002 })
  return process, (now() - began) * 1000, address
end

test("the agent's share of the server's start", function()
  local added = {}
  for round = 1, ROUNDS do
    local took = {}
    for _, with_agent in ipairs { round % 2 == 0, round % 2 == 1 } do
      local process, milliseconds = start(with_agent)
      took[with_agent] = milliseconds
      process:stop()
    end
    added[round] = took[true] - took[false]
  end
  measure.goal("milliseconds added to the start", measure.median(added), { at_most = 150 })
end)

test("a request that needs no game thread", function()
  local _, _, address = start(true)
  local took = {}
  for index = 1, REQUESTS do
    local began = now()
    probe.get("http://" .. address, "/status")
    took[index] = (now() - began) * 1000
  end
  measure.goal("milliseconds for /status, mcrun's included", measure.median(took), { at_most = 1 })
end)
