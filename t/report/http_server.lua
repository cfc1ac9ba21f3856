local HttpServer = require "mcrun.core.http_server"
local harness = require "../_harness"
local http_head = require "mcrun.host.http_head"
local socket = require "mcrun.core.socket"

local served, port, prefix

local function start(options)
  options.serve = function(request)
    assert(request.path ~= "/broken", "it broke")
    return request.path == "/echo" and { body = json.encode(request) } or nil
  end
  served = HttpServer.start(options)
  port, prefix = served.url:match("^http://127%.0%.0%.1:(%d+)(/%x+)/$")
  defer(function()
    served:close()
  end)
end

local function connect()
  return assert(socket.connect("127.0.0.1", tonumber(port), 10))
end

---Sends the pieces, with PORT and /TOKEN filled in, and gives the status and the body.
local function exchange(...)
  local connection <close> = connect()
  for _, piece in ipairs { ... } do
    connection:write((piece:gsub("PORT", port):gsub("/TOKEN", prefix)))
    sleep(0)
  end
  local response = ""
  repeat
    local piece = connection:read(20)
    response = response .. (piece or "")
  until not piece
  local status, body = response:match("^HTTP/1.1 (%d+).-\r\n\r\n(.*)")
  return tonumber(status), body
end

local HOST = "Host: 127.0.0.1:PORT\r\n"

local function status_of(target, headers)
  return (exchange(("GET %s HTTP/1.1\r\n%s\r\n"):format(target, headers)))
end

test("curl is understood", function()
  start { longest_body = 100 }
  local reply = probe.post(served.url:sub(1, -2), "/echo?a=b%20c&empty", { x = 1 })
  assert_contains(reply.json, { method = "POST", path = "/echo", body = '{"x":1}' })
  assert_eq(reply.json.query, { a = "b c", empty = "" })
end)

test("a request may come in pieces", function()
  start { longest_body = 4 }
  local head = "PUT /TOKEN/echo HTTP/1.1\r\n" .. HOST .. "Empty:\r\nContent-Length: 4\r\n\r"
  local status, body = exchange(head, "\nab", "cdef")
  assert_eq(status, 200)
  assert_contains(json.decode(body), { body = "abcd", headers = { empty = "" } })
end)

test("only this machine's own pages and holders of the token are served", function()
  start {}
  assert_eq(status_of("/TOKEN/echo", HOST), 200)
  assert_eq(
    status_of("/TOKEN/echo", "host: localhost:PORT\r\nOrigin: http://localhost:PORT\r\n"),
    200
  )
  for _, target in ipairs { "/", "/echo", "/TOKEN", "/TOKEN0/echo", "/x/TOKEN/echo" } do
    assert_eq(status_of(target, HOST), 401, target)
  end
  for _, headers in ipairs {
    "",
    "Host: example.test:PORT\r\n",
    "Host: 127.0.0.1\r\n",
    HOST .. "Host: example.test\r\n",
    HOST .. "Origin: http://example.test\r\n",
    HOST .. "Origin: http://127.0.0.1:1\r\n",
    HOST .. "Origin: null\r\n",
  } do
    assert_eq(status_of("/TOKEN/echo", headers), 403, headers)
  end
end)

test("requests are bounded, and a failing handler costs only its request", function()
  start { longest_body = 4 }
  assert_eq(status_of("/TOKEN/echo", HOST .. ("X: y\r\n"):rep(3000)), 431)
  assert_eq(status_of("/TOKEN/echo", HOST .. "Content-Length: 5\r\n"), 413)
  assert_eq(status_of("/TOKEN/echo", HOST .. "Content-Length: -1\r\n"), 400)
  assert_eq(status_of("/TOKEN/echo", HOST .. "Transfer-Encoding: chunked\r\n"), 411)
  assert_eq(status_of("/TOKEN/echo", HOST .. "X: folded\r\n over\r\n"), 400)
  assert_eq(exchange("\22\3\1 not HTTP\r\n\r\n"), 400)
  assert_eq(status_of("/TOKEN/broken", HOST), 500)
  assert_eq(status_of("/TOKEN/nothing", HOST), 404)
  assert_eq(status_of("/TOKEN/echo", HOST), 200)
end)

test("a peer that dawdles is sent away", function()
  start { patience = 0.05 }
  assert_eq(exchange("GET /TOKEN/echo HTTP/1.1\r\n"), 408)
end)

test("connections are limited, and free their place when they go", function()
  start { patience = 100 }
  local idle = {}
  for index = 1, 64 do
    idle[index] = connect()
  end
  assert_eq(status_of("/TOKEN/echo", HOST), nil)
  idle[1]:close()
  wait_until(function()
    assert_eq(status_of("/TOKEN/echo", HOST), 200)
  end)
  served:close()
  assert_eq({ idle[2]:read(10) }, { nil, "the connection was closed" })
end)

test("a damaged head is refused or read, with a value for every name", function()
  math.randomseed(harness.SEED)
  local sound = "POST /a?b=c HTTP/1.1\r\nHost: x\r\nContent-Length: 3\r\nEmpty:\r\n\r\n"
  local refused = 0
  for _ = 1, harness.ROUNDS * 10 do
    local cut = math.random(#sound)
    local head =
      http_head.parse(sound:sub(1, cut - 1) .. harness.awkward_text() .. sound:sub(cut + 1))
    refused = refused + (head and 0 or 1)
    assert(not head or #head % 2 == 0 and head.method and head.target)
  end
  assert(refused > 0 and refused < harness.ROUNDS * 10)
end)
