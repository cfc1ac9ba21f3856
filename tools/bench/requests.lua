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

local ENTITY = '{"id":%d,"type":"minecraft:pig","pos":[1.5,64.0,%.12f],"name":"Entity number %d"}'
local LARGE_LUA = [[assert_eq(#probe.get("server", "/%s").data, %d)]]
local LARGE_K6 = [[
import http from "k6/http";
import { check } from "k6";
export const options = { thresholds: { checks: ["rate==1"] } };
export default () => check(http.get("%s/%s"), { all: (r) => r.json().data.length === %d });
]]

local NGINX = [[
user %s; daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events {}
http {
  access_log off;
  keepalive_requests 1000000;
  server {
    listen 127.0.0.1:%d;
    default_type application/json;
    location /entities { root .; }
    location / {
      return 200 '{"ok":true,"data":{"dim":"minecraft:overworld","pos":"0,64,0","block":"minecraft:air"}}';
    }
  }
}
]]

local function json_scenario(count)
  local steps = {}
  for index = 1, count do
    local expect = { status = 200, json = { ["data.block"] = "minecraft:air" } }
    steps[index] = {
      id = "s" .. index,
      target = "server",
      method = "GET",
      path = PATH .. index,
      expect = expect,
    }
  end
  return json.encode { steps = steps }
end

---A server that costs next to nothing, so that the figures are the clients'.
local function start_nginx()
  local port = require("mcrun.host.system").free_port()
  local user = io.popen("echo $(id -un) $(id -gn)"):read("l")
  measure.file("nginx.conf", NGINX:format(user, port))
  os.execute(("mkdir -p %s/var/tmp/nginx"):format(measure.SCRATCH))
  spawn { "nginx", "-p", measure.SCRATCH, "-e", "stderr", "-c", "nginx.conf", ready = "OS: " }
  return "http://127.0.0.1:" .. port
end

local function k6(script)
  local file = measure.file("k6.js", script)
  return { "k6", "run", "--quiet", "--no-usage-report", "--address=", file }
end

local function commands(url, count)
  local attach = "--probe=server=" .. url
  return {
    lua = measure.mcrun(attach, measure.file("requests.lua", LUA:format(count, PATH))),
    json = measure.mcrun(attach, measure.file("requests.json", json_scenario(count))),
    k6 = k6(K6:format(count, url, PATH)),
  }
end

local function compare(url, count, rounds)
  local costs = measure.side_by_side(rounds or ROUNDS, commands(url, count))
  measure.show(count .. " in Lua", costs.lua)
  measure.show(count .. " in JSON", costs.json)
  measure.show(count .. " in k6", costs.k6)
  return costs
end

test("requests to nginx, beside k6", function()
  local url = start_nginx()
  local one = compare(url, 1)
  measure.goal(
    "one request, k6's wall time over ours",
    one.k6.wall / one.lua.wall,
    { at_least = 2 }
  )
  local many = compare(url, REQUESTS)
  measure.goal("k6's CPU over ours in Lua", many.k6.cpu / many.lua.cpu, { at_least = 2.5 })
  print(("  k6's wall time over ours in Lua: %.2f"):format(many.k6.wall / many.lua.wall))
  local tenfold = compare(url, 10 * REQUESTS, 1)
  measure.linear(many.lua, tenfold.lua)
  measure.linear(many.json, tenfold.json)
end)

test("a reply of 100 MB, beside k6", function()
  local url = start_nginx()
  local function fetch(megabytes)
    local count, name = megabytes * 10000, "entities" .. megabytes
    local entities = {}
    for id = 1, count do
      entities[id] = ENTITY:format(id, id * 0.37, id)
    end
    measure.file(name, ('{"ok":true,"data":[%s]}'):format(table.concat(entities, ",")))
    local costs = measure.side_by_side(1, {
      mcrun = measure.mcrun(
        "--probe=server=" .. url,
        measure.file("reply.lua", LARGE_LUA:format(name, count))
      ),
      k6 = k6(LARGE_K6:format(url, name, count)),
    })
    measure.show(megabytes .. " MB in mcrun", costs.mcrun)
    measure.show(megabytes .. " MB in k6", costs.k6)
    return costs.mcrun
  end
  measure.linear(fetch(10), fetch(100))
end)

-- k6 is left out: it would wait 44 ms for each reply.
test("requests to a stock JDK HttpServer", function()
  local probe =
    spawn { "java", "-jar", "build/t/mcdev-standin.jar", "server", ready = [[127\.0\.0\.1:\d+]] }
  local cost = measure.side_by_side(3, { commands("http://" .. probe.ready, REQUESTS).lua })[1]
  measure.goal("milliseconds a request", cost.wall / REQUESTS, { at_most = 1 })
end)
