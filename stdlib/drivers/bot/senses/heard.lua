-- What a bot has heard since the test began: titles, sounds, particles, plugin messages and books.
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local names = require "mcrun.drivers.bot.senses.names"
local read = require "mcrun.drivers.input"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local heard = { routes = {}, capabilities = { "heard" } }

-- stylua: ignore
local CATEGORIES = {
  [0] = "master", "music", "record", "weather", "block", "hostile", "neutral", "player", "ambient", "voice",
}
local SOUND_STEPS = 8
---A pitch is a number of these in 1.8, whose sounds have no category.
local PITCH_STEPS = 63
local LONGEST_PAYLOAD = 32767
local FIRST_WITH_NAMESPACED_CHANNELS = 393

---Entries are numbered by their stream, and the numbers go on when the player joins again.
---@class Tally
---@field offset integer what earlier stays add to the numbers of this one's journal
---@field start integer the test began after this number
---@field last integer the highest that a reply has named

---@class BotDriver
---@field tallies table<string, Tally>

---@param player HostBot
---@param fields table
---@return string? name, integer? id
local function sound_name(player, fields)
  local holder = fields.sound or fields
  local inline = holder.data or holder.soundEvent or holder
  local name = inline.soundName or inline.resource
  if name then
    return locator.qualified(name)
  end
  -- Since sounds have seeds, a bare id of zero says that the name follows.
  local id = holder.soundId - (fields.seed and not fields.sound and 1 or 0)
  return names.sound(player, id), id
end

---@param record table
---@return table
local function describe_text(_, record)
  return { text = record.text }
end

---@type table<string, fun(player: HostBot, record: table): table>
local DESCRIBERS = { title = describe_text, subtitle = describe_text, actionbar = describe_text }

function DESCRIBERS.sound(player, fields)
  local name, id = sound_name(player, fields)
  return {
    name = name or ("unknown:" .. id),
    category = CATEGORIES[fields.soundCategory] or fields.soundCategory,
    pos = fields.x and wire.point(fields, SOUND_STEPS),
    entityId = fields.entityId,
    volume = fields.volume,
    pitch = fields.soundCategory and fields.pitch or fields.pitch / PITCH_STEPS,
  }
end

function DESCRIBERS.particle(player, fields)
  local particle = fields.particle or { type = fields.particleId, data = fields.data }
  -- The layouts have two names of their own.
  local name = type(particle.type) == "string"
      and locator.qualified((particle.type:gsub("_detected_player", "_detection")))
    or names.particle(player, particle.type)
  return {
    name = name or ("unknown:" .. particle.type),
    pos = wire.point(fields),
    offset = { x = fields.offsetX, y = fields.offsetY, z = fields.offsetZ },
    speed = fields.velocityOffset or fields.particleData,
    count = fields.amount or fields.particles,
    data = particle.data,
  }
end

function DESCRIBERS.book(_, book)
  local pages = json.array(book.pages)
  local whole = (book.title or "") .. "\n" .. table.concat(pages, "\n")
  return { title = book.title, author = book.author, pages = pages, text = whole }
end

function DESCRIBERS.plugin(_, fields)
  return { channel = fields.channel, text = fields.data, hex = text.to_hex(fields.data) }
end

---@param bot BotDriver
---@param player HostBot
---@param stream string
---@param after? integer
---@return table[] records, integer last
local function read_journal(bot, player, stream, after)
  local tally = bot.tallies[stream]
  local records, last = player:journal(stream, after and after - tally.offset)
  tally.last = last + tally.offset
  return records, tally.last
end

---@param bot BotDriver
local function restart(bot)
  if bot.link and not bot.link.ended then
    for stream, tally in pairs(bot.tallies) do
      tally.start = select(2, read_journal(bot, bot.link.player, stream))
    end
    bot.link.player:forget_heard()
  end
end

---@param bot BotDriver
function heard.connect(bot)
  local earlier = bot.tallies or {}
  bot.tallies = {}
  for stream in pairs(DESCRIBERS) do
    local last = earlier[stream] and earlier[stream].last or 0
    bot.tallies[stream] = { offset = last, start = last, last = last }
  end
  bot.side.own_streams = {
    restart = function()
      restart(bot)
    end,
    positions = function()
      return heard.routes["/heard/mark"](bot)
    end,
  }
end

---A gap is refused unless the caller asks for `partial`, since "not there" could not be trusted.
---@param bot BotDriver
---@param input table
---@param stream string
---@return table data
local function tail(bot, input, stream)
  local after = read.query_integer(input, "after", 0, math.maxinteger, 0)
  local is_partial = read.query_integer(input, "partial", 0, 1, 0) == 1
  local player = bot.link:in_world()
  after = math.max(after, bot.tallies[stream].start)
  local records, last = read_journal(bot, player, stream, after)
  local lost = after + #records < last and "more came than the player keeps" or nil
  local entries = json.array()
  for index, record in ipairs(records) do
    lost = record.missed or lost
    if not record.missed then
      local entry = DESCRIBERS[stream](player, record)
      entry.index = last - #records + index
      entries[#entries + 1] = wire.presentable(entry)
    end
  end
  if lost and not is_partial then
    wire.refuse_unknown(("part of the %s stream"):format(stream), lost)
  end
  return { count = #entries, entries = entries, last = last, lost = lost }
end

for stream in pairs(DESCRIBERS) do
  heard.routes[("/%s/tail"):format(stream)] = function(bot, input)
    return tail(bot, input, stream)
  end
end

---@param bot BotDriver
heard.routes["/heard/mark"] = function(bot)
  local positions = {}
  for stream, tally in pairs(bot.tallies) do
    positions[stream] = bot.link.ended and tally.last
      or select(2, read_journal(bot, bot.link.player, stream))
  end
  return positions
end

---@param input table
---@return string bytes
local function read_payload(input)
  if not read.has(input, "hex") then
    return type(input.text) == "string" and input.text or read.text(input, "text", "")
  elseif type(input.hex) ~= "string" or input.hex:gsub("%x%x", "") ~= "" then
    read.refuse("hex must be pairs of hexadecimal digits")
  end
  return text.from_hex(input.hex)
end

---The game kicks a player for a channel that is no identifier.
---@param player HostBot
---@param input table
---@return string
local function read_channel(player, input)
  local channel = read.text(input, "channel")
  local is_identifier = channel:find("^[%l%d_.-]+:[%l%d_./-]+$")
  if wire.is_since(player, FIRST_WITH_NAMESPACED_CHANNELS) and not is_identifier then
    read.refuse("a channel is namespace:name in lower case, and '%s' is not", channel)
  end
  return channel
end

---@param link BotLink
---@param channel string
---@param payload string
local function send(link, channel, payload)
  if #payload > LONGEST_PAYLOAD then
    read.refuse("the message has %d bytes, and the game takes %d", #payload, LONGEST_PAYLOAD)
  end
  assert(link.player:send_packet("custom_payload", { channel = channel, data = payload }))
  link:settle()
end

---@param bot BotDriver
heard.routes["/plugin/send"] = function(bot, input)
  local channel, payload = read_channel(bot.link:in_world(), input), read_payload(input)
  send(bot.link, channel, payload)
  return { sent = true, channel = channel, size = #payload }
end

---@param bot BotDriver
heard.routes["/plugin/register"] = function(bot, input)
  local player = bot.link:in_world()
  local channel = read_channel(player, input)
  local is_namespaced = wire.is_since(player, FIRST_WITH_NAMESPACED_CHANNELS)
  send(bot.link, is_namespaced and "minecraft:register" or "REGISTER", channel)
  return { sent = true, channel = channel }
end

return heard
