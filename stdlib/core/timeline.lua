-- Everything that happens, as flat records. Every report is rendered from them.
local Signal = require "mcrun.core.signal"
local scrub = require "mcrun.host.scrub"
local system = require "mcrun.host.system"

local timeline = {}

---@class Event
---@field kind string
---@field t? number milliseconds since the run began
---@field [string] any strings, numbers and booleans

local LONGEST_FIELD = 8 * 1024

---Fields that hold mcrun's own words, never the game's or the author's.
local OWN_FIELDS = { kind = true, verdict = true, side = true, method = true, cause = true }

local origin = system.now()
---@type fun(event: Event)[]
local listeners = {}
---@type table<string, fun(event: Event)[]>
local by_kind = {}

---Notified when the game or a process does something; never for our own requests.
timeline.activity = Signal.new()

---@param listener fun(event: Event)
function timeline.listen(listener)
  listeners[#listeners + 1] = listener
end

---Listens to one kind of event, after those who listen to all.
---@param kind string
---@param listener fun(event: Event)
function timeline.on(kind, listener)
  by_kind[kind] = by_kind[kind] or {}
  table.insert(by_kind[kind], listener)
end

---@param event Event
function timeline.emit(event)
  local limit = event.kind == "print" and math.maxinteger or LONGEST_FIELD
  scrub.record(event, limit, OWN_FIELDS)
  event.t = timeline.milliseconds(system.now() - origin)
  timeline.relay(event)
end

---Tells the listeners of an event as it is. One from another mcrun so keeps its time.
---@param event Event
function timeline.relay(event)
  for index = 1, #listeners do
    listeners[index](event)
  end
  local interested = by_kind[event.kind]
  for index = 1, interested and #interested or 0 do
    interested[index](event)
  end
end

---Tells the user something that changes no verdict.
---@param format string
---@param ... any
function timeline.note(format, ...)
  timeline.emit { kind = "note", message = format:format(...) }
end

---Tells that a side, or a command that prepares one, is ready.
---@param side {id: string, player?: string}
---@param began number
---@param own_start? number seconds until the game itself said that it was up
function timeline.ready(side, began, own_start)
  timeline.emit {
    kind = "ready",
    side = side.id,
    player = side.player,
    duration_ms = timeline.milliseconds(system.now() - began),
    announced_after_ms = own_start and timeline.milliseconds(own_start),
  }
end

---@param seconds number
---@return number
function timeline.milliseconds(seconds)
  return seconds * 1e6 // 1 / 1000
end

return timeline
