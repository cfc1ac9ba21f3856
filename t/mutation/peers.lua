-- The readers of what other programs send over a socket.
local Signal = require "mcrun.core.signal"
local harness = require "../_harness"
local host_rcon = require "mcrun.host.rcon"
local mutate = require "_mutate"
local redis = require "mcrun.drivers.redis"
local socket = require "mcrun.core.socket"
local wire = require "mcrun.game.warm.wire"

local ROUNDS = harness.ROUNDS // 5

---A server for one connection, which answers the first request with these bytes and no more.
local function serving(bytes)
  return socket.listen(function(connection)
    local rest = bytes
    connection:listen(function()
      if rest then
        connection:write(rest)
        connection:finish()
        rest = nil
      end
    end, function()
      connection:close()
    end)
  end)
end

local function rcon_packet(id, kind, text)
  return ("<s4"):pack(("<i4i4"):pack(id, kind) .. text .. "\0\0")
end

mutate.test("RCON's packets", {
  good = { rcon_packet(2, 0, "") .. rcon_packet(2, 2, "") .. rcon_packet(4, 0, "a reply") },
  rounds = ROUNDS,
}, function(bytes, is_good)
  local listener <close> = serving(bytes)
  local changed, events = Signal.new(), {}
  local session =
    assert(host_rcon.open("127.0.0.1", listener.port, "sesame", function(event, _, why)
      events[event] = why or true
      changed:notify()
    end))
  changed:await(function()
    return events.ended
  end, 60)
  session:close()
  assert(type(events.ended) == "string" and not events.replied and (events.ready or not is_good))
end)

mutate.test("Redis's replies", {
  good = { "*3\r\n$4\r\na\r\nb\r\n:12\r\n*1\r\n$-1\r\n", "+OK\r\n", ":7\r\n", "-ERR unknown\r\n" },
  rounds = ROUNDS,
  refuses = true,
}, function(bytes)
  local listener <close> = serving(bytes)
  local state = { address = { host = "127.0.0.1", port = listener.port } }
  assert(utf8.len(redis.routes["/command"](state, { cmd = "GET a" }).output))
end)

mutate.test("the messages between two mcruns", {
  good = { ("<s1s1s4s1s1s4"):pack("run", "server", "payload", "end", "", "") },
}, function(bytes, is_good)
  local connection, read = {}, ""
  function connection:listen(on_bytes)
    local cut = math.random(0, #bytes)
    on_bytes(bytes:sub(1, cut))
    on_bytes(bytes:sub(cut + 1))
  end
  wire.receive(connection, function(...)
    read = read .. ("<s1s1s4"):pack(...)
  end)
  assert_eq(read, is_good and bytes or bytes:sub(1, #read))
end)
