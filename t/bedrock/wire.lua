-- The connection, against the `ws` package.
local Link = require "mcrun.drivers.bedd.link"
local harness = require "../_harness"
local support = require "_support"
local tables = require "mcrun.core.tables"

local game

before_all(function()
  game = support.project():launch("launch")
end)

local function connect()
  local link = assert(Link.open(game))
  defer(function()
    link:close()
  end)
  return link
end

test("fragments, pings and binary frames between replies", function()
  local link = connect()
  link:call { op = "fixture", quirks = { noisy = true } }
  defer(function()
    link:call { op = "fixture", quirks = { noisy = false } }
  end)
  for size = 0, 70000, 7000 do
    assert_eq(#link:call({ op = "fixture", size = size }).filler, size)
  end
  assert_contains(link:try({ op = "门😀" }).error, "门😀")
  assert(link:call({ op = "fixture" }).pongs >= 77)
end)

test("16 MiB in either direction, and no more out", function()
  local link = connect()
  local data = ("x"):rep((16 << 20) - #'{"data":"","op":"fixture","size":16777216,"id":1}')
  local reply = link:call { op = "fixture", size = 16 << 20, data = data }
  assert_eq({ #reply.filler, reply.got }, { 16 << 20, #data })
  assert_raises(function()
    link:call { op = "fixture", size = 16 << 20, data = data .. "x" }
  end, "at most 16 MiB")
  assert_raises(function()
    link:call { op = "fixture", data = "\xFF" }
  end, "not UTF-8")
  assert(link:call({ op = "ping" }).ok)
end)

harness.soak_test("a reply past the limit ends the connection", function()
  assert_raises(function()
    connect():call { op = "fixture", size = 32 << 20 }
  end, "a message is longer than 32 MiB")
end)

test("a drop in the middle of a request wakes everyone who waits", function()
  local link, ending = connect(), nil
  function link.on_end(why)
    ending = why
  end
  local first = spawn(function()
    return select(2, link:exchange('{"op":"fixture","drop":true}'))
  end)
  local second = spawn(function()
    return select(2, link:exchange('{"op":"ping"}'))
  end)
  assert_contains(first:wait(), "before the reply came; the op may have run")
  assert_contains(second:wait(), ending)
  assert_eq({ link:exchange('{"op":"ping"}') }, { nil, ending })
end)

test("a late reply is not taken for the next one's", function()
  local link = connect()
  local _, problem = link:exchange('{"op":"fixture","delayMs":200,"size":1}', 0.01)
  assert_contains(problem, "no reply within 10 ms")
  assert_eq(link:call({ op = "fixture", size = 2, id = "mine" }).filler, "xx")
end)

test("what answers no request ends the connection", function()
  for _, stray in ipairs { "hello", '{"ok":true}', '{"id":1}', '{"ok":true,"id":99}' } do
    assert_raises(function()
      connect():call { op = "fixture", stray = stray }
    end, "answers no request: " .. stray)
  end
end)

test("the token must be right, and goes only to this machine", function()
  local function problem_with(changes)
    return select(2, Link.open(tables.merge({}, game, changes)))
  end
  assert_contains(problem_with { token = ("0"):rep(64) }, "its token was refused")
  assert_contains(problem_with { token = "a-b\r\nOrigin: x" }, "its token is malformed")
  for _, change in ipairs { { "ws:", "wss:" }, { "127.0.0.1", "localhost" }, { "/v1", "@x/v1" } } do
    assert_contains(problem_with { url = game.url:gsub(table.unpack(change)) }, "gets no token")
  end
end)
