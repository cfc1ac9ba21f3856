-- The server behind --live, without a browser.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local socket = require "mcrun.core.socket"

local SOURCE = [[
wait_until(function() return io.open("go") end, { timeout = 100 })
for _ = 1, 1500 do log(("%x"):rep(200):gsub("%%x", function() return math.random(1e9) end)) end
]]

local function start()
  local run = harness.start { "s.lua", "--live", files = { ["s.lua"] = SOURCE } }
  run.base = run.process:expect([[^Live: (\S+)/$]], { timeout = 60 })
  return run
end

local function finish(run)
  assert(files.write(run.folder .. "/go", ""))
  return run:finish():gives(0)
end

test("browsers that never read, stall or vanish do not hold the run up", function()
  local run = start()
  local port, prefix = run.base:match(":(%d+)(/.*)")
  local request = "GET %s/%s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n\r\n"
  local stalled <close> = assert(socket.connect("127.0.0.1", tonumber(port), 10))
  stalled:write("GET /")
  local vanishing = assert(socket.connect("127.0.0.1", tonumber(port), 10))
  vanishing:write(request:format(prefix, "end", port))
  local frozen = spawn { "curl", "--noproxy", "*", "-sv", run.base .. "/end", ready = "^> Accept" }
  assert(os.execute("kill -s STOP " .. frozen.pid))
  defer(function()
    os.execute("kill -s KILL " .. frozen.pid)
  end)
  assert_contains(probe.get(run.base, "/").text, "<!doctype html>")
  vanishing:close()
  assert_eq(finish(run).results.verdict, "pass")
end)

test("it only answers questions, whatever their numbers", function()
  local run = start()
  for _, query in ipairs { "", "?offset=-5&files=1e99&tests=x", "?offset=1.5&files=" } do
    assert_match(probe.get(run.base, "/news" .. query).text, [[^events \S+\nresults \S+\nnews ]])
  end
  assert_eq(probe.get(run.base, "/frame?side=nobody").status, 204)
  assert_eq(probe.get(run.base, "/tile?x=nan").status, 204)
  assert_eq(probe.get(run.base, "/results.json", { status = 404 }).status, 404)
  assert_eq(probe.post(run.base, "/news", nil, { status = { 404, 413 } }).status // 100, 4)
  assert_eq(probe.get(run.base:match("^(.*)/"), "/news", { status = 401 }).status, 401)
  finish(run)
end)
