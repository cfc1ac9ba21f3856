-- Requests that are given up while their connection is still being made.
local harness = require "../_harness"

---It accepts nobody, so once its backlog is full a connection is neither made nor refused.
local DEAF = [[
const server = require("net").createServer();
server.listen({ port: 0, host: "127.0.0.1", backlog: 1 }, () => {
  console.log("port " + server.address().port);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
});]]

local SCENARIO = [[
local request = { method = "GET", url = "http://127.0.0.1:" .. params.port, headers = {} }
local send = require("mcrun.core.http").send
for _ = 1, 8 do
  assert_eq({ send(request, 0.01) }, { [2] = "no reply within 10 ms" })
  spawn(send, request, 60):stop()
  spawn({ "true" }):wait()
end
]]

test("a timeout or a cancellation while connecting harms nothing that follows", function()
  local deaf = spawn { "node", "-e", DEAF, ready = [[port (\d+)]] }
  harness.lua(SCENARIO, "--set=port=" .. deaf.ready):gives(0)
end)
