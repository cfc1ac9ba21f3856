-- Titles, sounds, particles, plugin messages and opened books, as streams that begin with the test.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local sides = require "mcrun.api.sides"
local streams = require "mcrun.api.streams"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local READ_OPTIONS = { since = "table" }
local WAIT_OPTIONS = { since = "table", timeout = "seconds" }
local MOST_LISTED = 5
local POLL_SECONDS = 0.1

---@class PlayerHeard: SideHandle
local Player = {}

---@class HeardStream
---@field route string
---@field noun string
---@field field string of an entry, that a wait looks at
---@field matcher fun(needle: string|Regex): fun(line: Line): any
---@field result fun(entry: table): any what an author is given of an entry

---@alias HeardOptions {since?: Mark, timeout?: number}

---The entries that waits have used up, by a driver's state.
---@type table<any, table<string, true>>
local consumed_by_driver = setmetatable({}, { __mode = "k" })

---@param stream HeardStream
---@return fun(self: PlayerHeard, options?: HeardOptions): any[]
local function reader(stream)
  return function(self, options)
    options = arguments.options(options, READ_OPTIONS, stream.noun .. "s")
    local side, results = sides.resolve(self), {}
    local query = { after = streams.own_position(side, stream.route, options.since) }
    side:sync()
    for index, entry in ipairs(calls.get(side, "/" .. stream.route .. "/tail", query).entries) do
      results[index] = stream.result(entry)
    end
    return results
  end
end

---@param stream HeardStream
---@return fun(self: PlayerHeard, needle: string|Regex, options?: HeardOptions): any
local function waiter(stream)
  return function(self, needle, options)
    streams.check_needle(needle)
    options = arguments.options(options, WAIT_OPTIONS, "a wait for a " .. stream.noun)
    local side, seen = sides.resolve(self), {}
    local query = { after = streams.own_position(side, stream.route, options.since), partial = 1 }
    ---@type StreamSearch
    local search = {
      what = ("%s for %s"):format(stream.noun, side.id),
      expected = checks.show(needle),
      matches = stream.matcher(needle),
      news = function()
        local data, lines = calls.get(side, "/" .. stream.route .. "/tail", query), {}
        query.after = data.last
        for index, entry in ipairs(data.entries) do
          lines[index] = { text = entry[stream.field], entry = entry }
          seen[#seen + 1] = entry[stream.field]
        end
        return lines, data.lost and "some were lost: " .. data.lost
      end,
      claim = function(line)
        local consumed, key = consumed_by_driver[side.state] or {}, stream.route .. line.entry.index
        if consumed[key] then
          return "an earlier wait has used the one that matches"
        end
        consumed_by_driver[side.state], consumed[key] = consumed, true
      end,
      observed = function()
        local last = { table.unpack(seen, math.max(#seen - MOST_LISTED + 1, 1)) }
        return last[1] and "the last are " .. checks.show(last) or "none"
      end,
    }
    return stream.result(assert(streams.take(search, options.timeout).entry))
  end
end

---@param route string
---@param noun string
---@return HeardStream
local function text_stream(route, noun)
  return {
    route = route,
    noun = noun,
    field = "text",
    matcher = streams.matcher,
    result = function(entry)
      return entry.text
    end,
  }
end

---@param needle string|Regex
---@return fun(line: Line): any whether that is the line's whole name
local function name_matcher(needle)
  if type(needle) ~= "string" then
    return streams.matcher(needle)
  end
  return function(line)
    return line.text == needle or line.text == "minecraft:" .. needle
  end
end

---@param route string
---@return HeardStream
local function named_stream(route)
  return {
    route = route,
    noun = route,
    field = "name",
    matcher = name_matcher,
    result = function(entry)
      entry.position, entry.pos, entry.index = entry.pos, nil, nil
      return entry
    end,
  }
end

---@type HeardStream
local PLUGIN_MESSAGES = {
  route = "plugin",
  noun = "plugin message",
  field = "channel",
  matcher = name_matcher,
  result = function(entry)
    return { channel = entry.channel, data = text.from_hex(entry.hex) }
  end,
}
local TITLES = text_stream("title", "title")
local SUBTITLES = text_stream("subtitle", "subtitle")
local ACTION_BARS = text_stream("actionbar", "action bar")
local BOOKS = text_stream("book", "book")
function BOOKS.result(entry)
  return { title = entry.title, author = entry.author, pages = entry.pages }
end
local SOUNDS = named_stream("sound")
local PARTICLES = named_stream("particle")

---The titles since the test began.
Player.titles = reader(TITLES)
---Waits for a title with this text, and uses it up. Counts as a check.
Player.wait_title = waiter(TITLES)
---The subtitles since the test began.
Player.subtitles = reader(SUBTITLES)
---Waits for a subtitle with this text, and uses it up. Counts as a check.
Player.wait_subtitle = waiter(SUBTITLES)
---The action bar texts since the test began.
Player.action_bars = reader(ACTION_BARS)
---Waits for an action bar with this text, and uses it up. Counts as a check.
Player.wait_action_bar = waiter(ACTION_BARS)
---The sounds since the test began.
Player.sounds = reader(SOUNDS)
---Waits for a sound of this name, and uses it up. Counts as a check.
Player.wait_sound = waiter(SOUNDS)
---The particles since the test began.
Player.particles = reader(PARTICLES)
---Waits for a particle of this name, and uses it up. Counts as a check.
Player.wait_particle = waiter(PARTICLES)
---The books that were opened since the test began.
Player.books = reader(BOOKS)
---Waits for a book with this text to open, and uses it up. Counts as a check.
Player.wait_book = waiter(BOOKS)
---The plugin messages since the test began.
Player.plugin_messages = reader(PLUGIN_MESSAGES)
---Waits for a plugin message on this channel, and uses it up. Counts as a check.
Player.wait_plugin_message = waiter(PLUGIN_MESSAGES)

---For a `for` loop over what others say from now on: each line, and its sender if a player said
---it. It waits as long as the test lasts, and is no check.
---@return function lines
function Player:chat_lines()
  local side = sides.resolve(self)
  side:sync()
  local chat = side.chat
    or error(errors.new("unsupported", side.id .. " hears no chat; the bot driver does"))
  local position = chat.last
  return function()
    while true do
      for _, line in ipairs(chat:view(position)) do
        position = math.max(position + 1, chat.first)
        if not line.echo then
          return line.text, line.sender
        end
      end
      timeline.activity:wait(POLL_SECONDS)
      if side.polled then
        side:sync()
      end
    end
  end
end

---Bukkit's servers send a player only the channels that it has registered.
---@param channel string
function Player:register_channel(channel)
  local body = { channel = arguments.check(channel, "string", "a channel") }
  calls.post(sides.resolve(self), "/plugin/register", body)
end

---Returns when the server has dealt with it.
---@param channel string
---@param data string any bytes
function Player:send_plugin_message(channel, data)
  local hex = text.to_hex(arguments.check(data, "string", "a plugin message"))
  local body = { channel = arguments.check(channel, "string", "a channel"), hex = hex }
  calls.post(sides.resolve(self), "/plugin/send", body)
end

return Player
