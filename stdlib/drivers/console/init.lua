-- The console driver: an unmodified server, through its input and output or through RCON.
local Rcon = require "mcrun.drivers.console.rcon"
local Side = require "mcrun.game.side"
local Stdin = require "mcrun.drivers.console.stdin"
local feedback = require "mcrun.drivers.feedback"
local json = require "mcrun.core.json"
local listings = require "mcrun.game.mods.listings"
local route = require "mcrun.game.route"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local driver = { name = "console", routes = require "mcrun.drivers.console.routes" }

---The message with which every server says that it is up. The seconds are in the JVM's locale.
driver.READY = [[Done \([^)]*s\)!]]

---A way to a console. Its calls have no deadline of their own.
---@class ConsoleChannel
---@field is_bukkit? boolean
---@field output? Output the log, which RCON lacks
---@field run fun(self, command: string): Message[]?, Stored|string|nil the author's command
---@field ask fun(self, commands: string[], is_one_enough?: boolean): Message[]?, string?
---@field sync fun(self)
---@field close fun(self)

---What was learned at a server's start, as plain data: a later run of a warm game did not see it.
---@class ConsoleNotes
---@field marker? string
---@field storable? table<string, true>
---@field version? string
---@field mods? {id: string, version?: string}[]

---@class ConsoleOptions
---@field process Process
---@field output Output
---@field loader? string
---@field gameVersion? string
---@field notes? ConsoleNotes empty for a server that has just started, and filled by `open`

---@class ConsoleState
---@field side Side
---@field channel ConsoleChannel
---@field loader? string
---@field version? string
---@field mods? {id: string, version?: string}[] nil if the log listed none
---@field suspects string[] the blocks that a place is likeliest to hold

---@param side Side
---@param options {host: string, port: integer, password: string}
---@return ConsoleChannel? channel, string? problem
local function attach(side, options)
  local channel, problem = Rcon.open(options)
  if not channel then
    return nil, problem
  end
  local answered, listed = task.within(Side.DEFAULT_TIMEOUT, function()
    return channel:send("minecraft:list")
  end)
  if not answered or not listed then
    channel:close()
    return nil, "RCON took the password, but answers no command"
  end
  channel.is_bukkit = feedback.outcome("list", feedback.of_reply(listed)) == "ok"
  function channel.on_end(why)
    side:crashed(("the %s stopped answering: %s"):format(side.id, why))
  end
  return channel
end

---@param options ConsoleOptions
---@param notes ConsoleNotes
local function read_start(options, notes)
  local lines = options.output.lines
  notes.version = lines.store:text():match("Starting minecraft server version ([^%s\27]+)")
  local listed = options.loader and listings.running(options.loader, lines:view(0))
  notes.mods = listed and json.array()
  for index, mod in ipairs(listed or {}) do
    notes.mods[index] = { id = mod.id, version = mod.version }
  end
end

---@param side Side
---@param options table ConsoleOptions, or RCON's `host`, `port` and `password`
---@return ConsoleState? state, string? problem
function driver.open(side, options)
  local notes = options.notes or {}
  local is_start = options.process and not notes.marker
  local channel, problem
  if options.process then
    channel, problem = Stdin.open(side, options, notes)
  else
    channel, problem = attach(side, options)
  end
  if not channel then
    return nil, problem
  elseif is_start then
    read_start(options, notes)
  end
  side.is_bukkit = channel.is_bukkit
  return {
    side = side,
    channel = channel,
    loader = options.loader,
    version = notes.version or options.gameVersion,
    mods = notes.mods,
    suspects = { "minecraft:stone", "minecraft:grass_block", "minecraft:dirt" },
  }
end

---@param state ConsoleState
function driver.close(state)
  state.channel:close()
end

---@param state ConsoleState
function driver.sync(state)
  local answered = task.within(Side.DEFAULT_TIMEOUT, function()
    state.channel:sync()
  end)
  if not answered then
    state.side:unreachable("no reply on its console within " .. text.duration(Side.DEFAULT_TIMEOUT))
  end
end

---A console answers in order, so a request needs no `sync` before it as a player's does.
---@param state ConsoleState
---@param request Request
---@return Reply
function driver.pass(state, request)
  return route.serve_within(driver --[[@as Driver]], state, request)
end

return driver
