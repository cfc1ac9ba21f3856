-- The strict stand-in can say no, so getting past it means something.
local support = require "_support"

local RELEASE = "26.1"

local address, stand_in

before_all(function()
  local addresses
  addresses, stand_in = support.node_server("strict.js", { RELEASE })
  address = addresses[RELEASE]
end)

local function leave_out(packet)
  stand_in:send("unheard " .. packet)
  stand_in:expect("unheard " .. packet)
end

---The kick may come during the join or just after it.
local function kick_after(action)
  local joined, player = pcall(bot, { address = address })
  if not joined then
    return tostring(player)
  end
  player:allow("kick")
  pcall(action, player)
  return player:wait_kick()
end

-- stylua: ignore
for _, packet in ipairs {
  "login_plugin_response", "login_acknowledged", "keep_alive", "pong",
  "resource_pack_receive", "cookie_response", "select_known_packs", "accept_code_of_conduct",
  "finish_configuration", "settings", "custom_payload", "teleport_confirm", "position_look",
  "chunk_batch_received", "player_loaded", "tick_end",
} do
  test("it kicks a client that joins without " .. packet, function()
    leave_out(packet)
    assert_contains(kick_after(function() end), "breach: no " .. packet)
  end)
end

for packet, command in pairs {
  message_acknowledgement = "flood",
  configuration_acknowledged = "switch",
  position = "idle",
} do
  test("it kicks a client that plays without " .. packet, function()
    leave_out(packet)
    local reason = kick_after(function(player)
      player:command(command)
    end)
    assert_contains(reason, "breach: no " .. packet)
  end)
end

local function chat(changes)
  local fields = { message = "a", timestamp = 1, salt = 0, offset = 0, checksum = 0 }
  fields.acknowledged = { hex = "000000" }
  for name, value in pairs(changes) do
    fields[name] = value
  end
  return { "chat_message", fields }
end

local function use_item(sequence)
  return { "use_item", { hand = 0, sequence = sequence, rotation = { x = 0, y = 0 } } }
end

local ticks = {}
for tick = 1, 60 do
  ticks[tick] = { "tick_end" }
end

for breach, packets in pairs {
  ["keep_alive that nobody asked for"] = { { "keep_alive", { keepAliveId = 1 } } },
  ["pong that nobody asked for"] = { { "pong", { id = 1 } } },
  ["teleport_confirm that nobody asked for"] = { { "teleport_confirm", { teleportId = 1 } } },
  ["an impossible pitch"] = { { "look", { yaw = 0, pitch = 91, flags = 1 } } },
  ["no position for a second"] = ticks,
  ["an action out of sequence"] = { use_item(2), use_item(2) },
  ["illegal characters in chat"] = { chat { message = "§a" } },
  ["too long a message"] = { chat { message = ("a"):rep(257) } },
  ["chat out of order"] = { chat { timestamp = 2 }, chat { timestamp = 1 } },
  ["a wrong list of seen messages"] = { chat { checksum = 5 } },
  ["more messages acknowledged"] = { { "message_acknowledgement", { count = 1 } } },
} do
  test("it kicks for " .. breach, function()
    local reason = kick_after(function(player)
      for _, packet in ipairs(packets) do
        player:send_packet(table.unpack(packet))
      end
    end)
    assert_contains(reason, "breach: " .. breach)
  end)
end
