-- A probe that stalls, breaks off or talks nonsense.
local harness = require "../_harness"
local socket = require "mcrun.core.socket"
local support = require "_support"

local STATUS = '{"ok":true,"data":{"side":"server","lines":[],"entries":[]}}'

local function head(length)
  return ("HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n"):format(length)
end

---Answers well, but for the requests whose first line matches.
local function faulty_probe(pattern, misbehave)
  local connections = {}
  local listener = socket.listen(function(connection)
    connections[#connections + 1] = connection
    connection:listen(function(request)
      if request:find(pattern) then
        misbehave(connection)
      elseif request:find("^%u+ /") then
        connection:write(head(#STATUS) .. STATUS)
      end
    end)
  end)
  defer(function()
    listener:close()
    for _, connection in ipairs(connections) do
      connection:close()
    end
  end)
  return "--probe=server=http://127.0.0.1:" .. listener.port
end

local function sends(bytes)
  return function(connection)
    connection:write(bytes)
  end
end

local function sends_and_closes(bytes)
  return function(connection)
    connection:write(bytes)
    connection:finish()
  end
end

local HALF = head(#STATUS) .. STATUS:sub(1, 20)

local FAULTS = {
  { "says nothing", sends "", "no reply within 200 ms" },
  { "stalls in its head", sends "HTTP/1.1 200 OK\r\nContent-Le", "no reply within 200 ms" },
  { "stalls in its body", sends(HALF), "no reply within 200 ms" },
  { "closes at once", sends_and_closes "", "closed without a reply" },
  { "closes in its head", sends_and_closes "HTTP/1.1 200 OK\r\nContent-Le", "middle of the reply" },
  { "closes in its body", sends_and_closes(HALF), "middle of the reply" },
  {
    "closes between chunks",
    sends_and_closes "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
    "middle of the reply",
  },
  { "does not speak HTTP", sends_and_closes "SSH-2.0-OpenSSH\r\n", "is not HTTP" },
}

for _, fault in ipairs(FAULTS) do
  local what, misbehave, message = table.unpack(fault)
  test("a probe that " .. what .. " fails the test, and the next one runs", function()
    local seconds = message:find("within") and 0.2 or 60
    local source = support.CHILD
      .. ([[
        test("a", function() assert(probe.get("server", "/broken", { timeout = %s })) end)
        test("b", function() assert(probe.get("server", "/status").json.ok) end)
      ]]):format(seconds)
    local run = harness.lua(source, faulty_probe("^GET /broken", misbehave))
    run:gives(1, "/broken", message)
    assert_eq(harness.verdicts(run.results.tests), { "fail", "pass" })
    support.assert_child_gone(run)
  end)
end

test("half of the JSON, whole as HTTP, satisfies no helper and no step", function()
  local attach = faulty_probe("^POST /command", sends(head(20) .. STATUS:sub(1, 20)))
  harness.lua("assert(server:command 'list')", attach):gives(1, "the reply has no data")
  local step = { id = "a", target = "server", method = "POST", path = "/command" }
  step.body, step.expect = { cmd = "list" }, { json = { ok = true } }
  harness.json({ steps = { step } }, attach):gives(1, "not JSON")
end)

test("a probe that stalls for good meets the test's limit", function()
  local attach = faulty_probe("^POST", sends(HALF))
  harness.lua("server:command 'list'", attach, "--timeout=0.3"):gives(1, "s.lua:1", "300 ms")
end)

test("a probe that breaks off its first reply is no game to test", function()
  local attach = faulty_probe("^GET /status", sends_and_closes(HALF))
  harness.lua("server:command 'list'", attach):gives(3, "no probe answers", "middle of the reply")
end)

test("something that is no probe is not taken for one", function()
  local attach = faulty_probe("^GET /status", sends(head(6) .. "<html>"))
  harness.lua("assert(probe.get('server', '/any'))", attach):gives(3, "is no probe")
end)

harness.soak_test("a probe that never gives its first reply is no game to test", function()
  local attach = faulty_probe("^GET /status", sends "")
  harness.lua("server:command 'list'", attach):gives(3, "no probe answers", "no reply within")
end)
