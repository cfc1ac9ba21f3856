local socket = require "mcrun.core.socket"

local function pair()
  local accepted
  local listener <close> = socket.listen(function(connection)
    accepted = connection
  end)
  local near = assert(socket.connect("localhost", listener.port, 10))
  wait_until(function()
    return accepted
  end)
  defer(function()
    near:close()
    accepted:close()
  end)
  return near, accepted, listener.port
end

test("lines arrive whole, however they were written", function()
  local near, far = pair()
  near:write("one\ntw")
  assert_eq(far:read_line(10), "one")
  assert_eq({ far:read_line(0.01) }, { nil, "nothing came within 10 ms" })
  near:write("o\n\nrest")
  assert_eq(far:read_line(10), "two")
  assert_eq(far:read_line(10), "")
  near:close()
  assert_eq({ far:read_line(10) }, { nil, "the connection was closed" })
  assert_eq(far:read(10), "rest")
end)

test("more than the system takes at once arrives before the end", function()
  local near, far = pair()
  local sent, pieces, ended = ("0123456789"):rep(2e6 // 1), {}, nil
  far:listen(function(bytes)
    pieces[#pieces + 1] = bytes
  end, function(why)
    ended = why
  end)
  near:write(sent)
  near:finish()
  wait_until(function()
    return ended
  end)
  assert(table.concat(pieces) == sent)
end)

test("a closed listener refuses", function()
  local _, _, port = pair()
  assert_eq({ socket.connect("127.0.0.1", port, 10) }, { nil, "connection refused" })
end)
