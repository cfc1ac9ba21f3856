-- Reads a request about items, and waits for what its locator names.
local View = require "mcrun.drivers.bot.view"
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local text = require "mcrun.core.text"

local DEFAULT_TIMEOUT_MS = 5000
local LONGEST_TIMEOUT_MS = 600000
local MOST_ON_ONE_LINE = 2

---@class Search
---@field wanted Locator
---@field within "menu"|"inventory"
---@field seconds number
local Search = {}
Search.__index = Search

---@param input table
---@return number seconds
function Search.timeout(input)
  return read.integer(input, "timeoutMs", 0, LONGEST_TIMEOUT_MS, DEFAULT_TIMEOUT_MS) / 1000
end

---Checks what the player is to type.
---@param value any
---@param what string
---@param longest integer
---@return string
function Search.typed_text(value, what, longest)
  if type(value) ~= "string" or (utf8.len(value) or math.huge) > longest then
    read.refuse("%s must be text of up to %d characters, not %s", what, longest, inspect(value))
  end
  return value
end

---@param input table
---@return Locator
local function read_locator(input)
  local find = input.find
  if not json.is_object(find) or next(find) == nil then
    read.refuse("find must name an item, a name, a lore or a slot, not %s", inspect(find))
  end
  local wanted = {}
  for key in pairs(find) do
    if not locator.FIELDS[key] then
      read.refuse("find has no field '%s'%s", key, text.suggestion(key, locator.FIELDS))
    end
    wanted[key] = key == "slot" and read.integer(find, key, 0, View.LAST_SLOT)
      or read.text(find, key)
  end
  return wanted
end

---@param input table
---@param within "menu"|"inventory" by default
---@return Search
function Search.read(input, within)
  return setmetatable({
    wanted = read_locator(input),
    within = read.choice(input, "within", { "menu", "inventory" }, within),
    seconds = Search.timeout(input),
  }, Search)
end

---Waits until `look` gives a true value for the current window.
---@param link BotLink
---@param seconds number
---@param look fun(view: BotView): any
---@return BotView view the last one
---@return boolean holds
function Search.watch(link, seconds, look)
  local view
  local holds = link:await(function()
    view = link.player:is_ready() and View.current(link.player)
    return view and look(view)
  end, seconds)
  return holds and view or View.current(link:in_world()), holds
end

---The window that is open, or opens in time.
---@param link BotLink
---@param seconds number
---@return BotView
function Search.open_window(link, seconds)
  local view, is_open = Search.watch(link, seconds, function(view)
    return not view.is_own
  end)
  if not is_open then
    route.refuse(404, "TARGET_NOT_FOUND", "no window is open after " .. text.duration(seconds))
  elseif not view.has_contents then
    link:settle()
    return View.current(link:in_world())
  end
  return view
end

---@param view BotView
---@return SlotRange
function Search:range(view)
  if self.wanted.slot then
    return { first = self.wanted.slot, last = math.min(self.wanted.slot, view.slot_count - 1) }
  end
  return self.within == "menu" and view:menu() or view:belongings()
end

---@param view BotView
---@return Stack[]
function Search:matches(view)
  if self.within == "menu" and view.is_own then
    return {}
  end
  return locator.filter(self.wanted, view:stacks_in(self:range(view)))
end

---What is there in place of a match.
---@param view BotView
---@return string
function Search:describe_miss(view)
  if self.within == "menu" and view.is_own then
    return ": no window is open"
  end
  local stacks = view:stacks_in(self:range(view))
  local place = self.wanted.slot and "that slot"
    or self.within == "menu" and view:label()
    or "the inventory"
  local hint = locator.hint(self.wanted, stacks)
  if #stacks <= MOST_ON_ONE_LINE then
    return (": %s holds %s%s"):format(place, locator.list(stacks), hint)
  end
  return ("%s\n  %s holds\n    %s"):format(hint, place, locator.list(stacks, "\n    "))
end

---Waits until the matches come to `count` items, in whichever window is open by then.
---@param link BotLink
---@param count? integer
---@return BotView view, Stack[] matches
function Search:await(link, count)
  local function is_enough(view)
    return locator.total(self:matches(view)) >= (count or 1)
  end
  local view, holds = Search.watch(link, self.seconds, is_enough)
  -- A menu that is filled slot by slot may be half way.
  if holds and link:sync() then
    view, holds = Search.watch(link, self.seconds, is_enough)
  end
  if holds then
    return view, self:matches(view)
  end
  local what = (count or 1) > 1 and ("%d of %s"):format(count, inspect(self.wanted))
    or inspect(self.wanted)
  local waited = text.duration(self.seconds)
  local message = ("found no %s after %s%s"):format(what, waited, self:describe_miss(view))
  route.refuse(404, "TARGET_NOT_FOUND", message)
  return view, {}
end

---Waits for the request's `count` of items, which by default is all that match.
---@param link BotLink
---@param input table
---@return BotView view, Stack[] matches, integer count
function Search:await_count(link, input)
  local count = read.has(input, "count") and read.integer(input, "count", 1, View.MOST_ITEMS) or nil
  local view, matches = self:await(link, count)
  local total = locator.total(matches)
  if count and count < total then
    self:require_one_kind(matches)
  end
  return view, matches, count or total
end

---@param matches Stack[]
function Search:refuse_ambiguity(matches)
  route.refuse(409, "AMBIGUOUS", locator.ambiguity(self.wanted, matches))
end

---Where it does not matter which is taken, stacks that the game would merge are no ambiguity.
---@param matches Stack[]
function Search:require_one_kind(matches)
  for _, stack in ipairs(matches) do
    if View.kind(stack) ~= View.kind(matches[1]) then
      self:refuse_ambiguity(matches)
    end
  end
end

return Search
