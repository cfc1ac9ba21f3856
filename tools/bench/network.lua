-- The round trip beside mineflayer's, as whole processes on one running network.
local files = require "mcrun.core.files"
local measure = require "_measure"

---The newest sandbox that mineflayer plays.
local SANDBOX, RELEASE = "build/t/sandbox-26.1.2", "26.1"

local HOLD = [[
server:status()
print("listening on 127.0.0.1:" .. require("mcrun.test.attempt").current.game.address.port)
sleep(1800)
]]

---The built-in network, on the older game.
local function write_instance()
  local network = json.decode(files.read("tools/proxy/instance.json"))
  for _, member in pairs(network.servers) do
    member.dir = files.real_path(SANDBOX)
    member.args = { "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", "sandbox.jar" }
  end
  network.proxies.proxy.dir = files.real_path("build/share/proxy")
  return measure.file("network.json", json.encode(network))
end

test("a round trip through the proxy", function()
  local holder = spawn {
    ready = [[listening on (\S+)]],
    measure.MCRUN,
    "--evidence=" .. measure.SCRATCH .. "/network",
    "--timeout=1800",
    "--instance=" .. write_instance(),
    measure.file("hold.lua", HOLD),
  }
  local commands = {
    mcrun = measure.mcrun(
      "--address=" .. holder.ready,
      "--set=version=" .. RELEASE,
      "scenarios/roundtrip.lua"
    ),
    mineflayer = { "node", "tools/bench/network/mineflayer.js", holder.ready, RELEASE },
  }
  -- The first trips are slow while the servers are cold.
  measure.side_by_side(2, commands)
  local costs = measure.side_by_side(5, commands)
  local ours, theirs = costs.mcrun, costs.mineflayer
  measure.show("mcrun", ours)
  measure.show("mineflayer", theirs)
  measure.goal("times less CPU", theirs.cpu / ours.cpu, { at_least = 20 })
  measure.goal("times less wall time", theirs.wall / ours.wall, { at_least = 1 })
end)
