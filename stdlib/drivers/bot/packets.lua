-- The routes that send packets by name, and record those that arrive.
local host = require "mcrun.host.bot"
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local text = require "mcrun.core.text"

local routes = {}

local STATES = { "login", "configuration", "play" }
local MOST_RECORDED_BYTES = 64 << 20

---@class Recording the packets of one name, still as they were sent
---@field packets { state: string, bytes: string }[]
---@field size integer
---@field gap? string why one is missing

---@class BotDriver
---@field recordings? table<string, Recording>
---@field recorded_round? integer

---They end with the test, so that no later one finds an old packet.
---@param bot BotDriver
---@return table<string, Recording>
local function recordings_of(bot)
  if not bot.recordings or bot.recorded_round ~= bot.side.round then
    bot.recordings, bot.recorded_round = {}, bot.side.round
  end
  return bot.recordings
end

---@param bot BotDriver
---@param name string
---@param states string[]
---@param is_to_server boolean
local function check_name(bot, name, states, is_to_server)
  local known = {}
  for _, state in ipairs(states) do
    for each in pairs(host.packet_names(bot.release, state, is_to_server)) do
      known[each] = true
    end
  end
  if not known[name] then
    local sender = is_to_server and "client" or "server"
    local hint = text.suggestion(name, known)
    read.refuse("a %s of %s sends no packet '%s'%s", sender, bot.release, name, hint)
  end
end

---@param value any
---@return any value with each { hex = "..." } as its bytes
local function with_bytes(value)
  if type(value) ~= "table" then
    return value
  elseif type(value.hex) == "string" then
    if #value.hex % 2 == 1 or value.hex:find("%X") then
      read.refuse("'%s' is not bytes in hexadecimal", value.hex)
    end
    return text.from_hex(value.hex)
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = with_bytes(item)
  end
  return copy
end

---@param bot BotDriver
routes["/packet/send"] = function(bot, input)
  local name, fields = read.text(input, "name"), input.fields or {}
  if not json.is_object(fields) then
    read.refuse("fields must be an object")
  end
  local player = bot.link:in_world()
  check_name(bot, name, { "play" }, true)
  local is_sent, field = player:send_packet(name, with_bytes(fields))
  if not is_sent then
    read.refuse("the field %s of %s is missing or does not fit", field, name)
  end
  bot.link:settle()
  return { sent = true, name = name }
end

---@param bot BotDriver
routes["/packet/watch"] = function(bot, input)
  local name = read.text(input, "name")
  check_name(bot, name, STATES, false)
  local recordings = recordings_of(bot)
  recordings[name] = recordings[name] or { packets = {}, size = 0 }
  if not bot.link.ended then
    bot.link.player:watch_packet(name)
  end
  return { watching = true, name = name }
end

---@param bot BotDriver
routes["/packet/list"] = function(bot, input)
  local name = read.text(input, "name")
  local after = read.query_integer(input, "after", 0, math.maxinteger, 0)
  local recording = recordings_of(bot)[name]
  if not recording then
    read.refuse("this test does not watch '%s'; watch it before what causes it", name)
  elseif recording.gap then
    route.refuse(502, "UNDECODABLE", ("a packet %s was lost: %s"):format(name, recording.gap))
  end
  local packets = json.array()
  for index = after + 1, #recording.packets do
    local packet = recording.packets[index]
    packets[#packets + 1] = select(2, host.decode_packet(bot.release, packet.state, packet.bytes))
  end
  return { name = name, count = #recording.packets, packets = packets }
end

local events = {}

---@param bot BotDriver
function events.packet(bot, _, packet)
  local recording = recordings_of(bot)[packet.name]
  if not recording then
    return
  end
  recording.size = recording.size + #packet.bytes
  if recording.size > MOST_RECORDED_BYTES then
    recording.gap = ("there are more than %d MiB of them"):format(MOST_RECORDED_BYTES >> 20)
  else
    table.insert(recording.packets, { state = packet.state, bytes = packet.bytes })
  end
  bot.side:changed()
end

---@param bot BotDriver
function events.undecodable(bot, _, packet)
  local recording = recordings_of(bot)[packet.packet]
  if recording then
    recording.gap = packet.reason
  end
end

---@param bot BotDriver
---@param link BotLink
local function connect(bot, link)
  for name in pairs(recordings_of(bot)) do
    link.player:watch_packet(name)
  end
end

---@type BotSubject
return { routes = routes, events = events, connect = connect, capabilities = { "packets" } }
