-- Asserted requests in sequence, as whole processes: mcrun in Lua and in JSON, and k6.
local measure = require "_measure"

local REQUESTS = 10000
local ROUNDS = 7
local PATH = "/world/block?y=64&z=0&x="

local LUA = [[
for x = 1, %d do
  assert_eq(probe.get("server", "%s" .. x).data.block, "minecraft:air")
end
]]

local K6 = [[
import http from "k6/http";
import { check } from "k6";
export const options = { thresholds: { checks: ["rate==1"] } };
export default function () {
  for (let i = 0; i < %d; i++) {
    const reply = http.get("%s%s" + i, { headers: { "X-Mcdev-Token": "mcdev" } });
    check(reply, { air: (r) => r.json("data.block") === "minecraft:air" });
  }
}
]]

local function json_scenario(count)
  local steps = {}
  for index = 1, count do
    local expect = { status = 200, json = { ["data.block"] = "minecraft:air" } }
    steps[index] =
      { id = "s" .. index, target = "server", method = "GET", path = PATH .. index, expect = expect }
  end
  return json.encode { steps = steps }
end

---The stand-in for the mcdev_probe mod: the JDK's own HttpServer.
local function start_probe(without_delay)
  local nodelay = "-Dsun.net.httpserver.nodelay=" .. tostring(without_delay)
  local probe = spawn {
    "java",
    nodelay,
    "-jar",
    "build/t/mcdev-standin.jar",
    "server",
    ready = [[127\.0\.0\.1:\d+]],
  }
  return "http://" .. probe.ready
end

local function commands(url, count)
  local attach = "--probe=server=" .. url
  return {
    lua = measure.mcrun(attach, measure.file("requests.lua", LUA:format(count, PATH))),
    json = measure.mcrun(attach, measure.file("requests.json", json_scenario(count))),
    k6 = {
      "k6",
      "run",
      "--quiet",
      "--no-usage-report",
      "--address=",
      measure.file("requests.js", K6:format(count, url, PATH)),
    },
  }
end

local function compare(url, count)
  local costs = measure.side_by_side(ROUNDS, commands(url, count))
  measure.show(count .. " in Lua", costs.lua)
  measure.show(count .. " in JSON", costs.json)
  measure.show(count .. " in k6", costs.k6)
  return costs
end

test("requests beside k6", function()
  -- k6 would wait 44 ms for each reply of a stock server, so this one has that switched off.
  local url = start_probe(true)
  for _ = 1, 5 do
    measure.once(commands(url, REQUESTS).lua)
  end
  local one = compare(url, 1)
  measure.goal(
    "one request, k6's wall time over ours",
    one.k6.wall / one.lua.wall,
    { at_least = 2 }
  )
  local many = compare(url, REQUESTS)
  measure.goal("Lua, k6's CPU over ours", many.k6.cpu / many.lua.cpu, { at_least = 2.5 })
  print(
    ("  k6's wall time over ours: %.2f in Lua, %.2f in JSON; CPU in JSON: %.2f"):format(
      many.k6.wall / many.lua.wall,
      many.k6.wall / many.json.wall,
      many.k6.cpu / many.json.cpu
    )
  )
end)

test("requests to a stock JDK HttpServer", function()
  local cost = measure.side_by_side(3, { commands(start_probe(false), REQUESTS).lua })[1]
  measure.goal("milliseconds a request", cost.wall / REQUESTS, { at_most = 1 })
end)
