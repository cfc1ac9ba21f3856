-- A series of clicks in one window, which goes by what the server answers to them.
local View = require "mcrun.drivers.bot.view"
local route = require "mcrun.game.route"
local task = require "mcrun.core.task"

local LEFT, RIGHT = 0, 1
local FULL_STACK = 64
---A little more than a server's tick.
local TICK_SECONDS = 0.06

---@class Clicker
---@field link BotLink
---@field view BotView as of the last answer
local Clicker = {}
Clicker.__index = Clicker

---Ends a route because the game or the server will not have it.
---@param format string
---@param ... any
function Clicker.refuse(format, ...)
  route.refuse(409, "REFUSED", format:format(...))
end

---Waits until the server has dealt with all that the player sent. Without that, nothing could
---tell an action that was refused from one that is not yet answered.
---@param link BotLink
function Clicker.confirm(link)
  local is_settled = link:settle()
  link:in_world()
  if not is_settled then
    local message = "the server answers no ping or statistics request, so it cannot confirm this"
    route.refuse(501, "UNSUPPORTED", message)
  end
end

---Servers and plugins leave much of their answer to the next tick.
---@param link BotLink
function Clicker.confirm_next_tick(link)
  task.sleep(TICK_SECONDS)
  Clicker.confirm(link)
end

---A player has to leave a window before it can do anything else.
---@param link BotLink
function Clicker.leave_window(link)
  if link:in_world():has_window() then
    link.player:close_window()
    Clicker.confirm(link)
  end
end

---@param link BotLink
---@param view? BotView
---@return Clicker
function Clicker.new(link, view)
  return setmetatable({ link = link, view = view or View.current(link:in_world()) }, Clicker)
end

---Takes in the server's answer, which must leave the same window open.
function Clicker:refresh()
  Clicker.confirm(self.link)
  local before, view = self.view, View.current(self.link.player)
  -- A window whose title changes is opened again under the same id.
  if view.id ~= before.id then
    Clicker.refuse("the server closed or replaced %s", before:label())
  end
  self.view = view
end

---@param slot integer
---@param button? integer
---@param mode? string
---@param times? integer only for clicks that leave something on the cursor
function Clicker:click(slot, button, mode, times)
  local player = self.link.player
  for count = 1, times or 1 do
    -- Before 1.17 a server ignores a click until the last one is cleared up.
    if count > 1 and player:can_send("transaction") then
      self:refresh()
    end
    player:click(slot, button or LEFT, mode or "pickup")
  end
  self:refresh()
end

---@return integer
function Clicker:carrying()
  local carried = self.view:carried()
  return carried and carried.count or 0
end

---How many more of this stack's kind fit into a slot.
---@param slot integer
---@param stack Stack
---@return integer
function Clicker:room(slot, stack)
  local present, most = self.view:stack(slot), stack.maxCount or FULL_STACK
  if not present then
    return most
  end
  return View.kind(present) == View.kind(stack) and math.max(most - present.count, 0) or 0
end

---The slots with room for a stack: first those that it would join, and a hotbar before the rest.
---@param range SlotRange
---@param stack Stack
---@return integer[]
function Clicker:places(range, stack)
  local storage = self.view:storage()
  local hotbar = range.first == storage.first and storage.last - View.HOTBAR_SLOTS + 1
  local start, length = hotbar and hotbar - range.first or 0, range.last - range.first + 1
  local partial, empty = {}, {}
  for step = 0, length - 1 do
    local slot = range.first + (start + step) % length
    if self:room(slot, stack) > 0 then
      table.insert(self.view:stack(slot) and partial or empty, slot)
    end
  end
  return table.move(empty, 1, #empty, #partial + 1, partial)
end

---Puts up to `count` items from the cursor into a range.
---@param range SlotRange
---@param count integer
---@return integer put
function Clicker:put(range, count)
  local before = self:carrying()
  for _, slot in ipairs(self:places(range, assert(self.view:carried()))) do
    local carried = self.view:carried()
    local left = count - (before - self:carrying())
    if not carried or left <= 0 then
      break
    elseif left >= math.min(carried.count, self:room(slot, carried)) then
      self:click(slot)
    else
      self:click(slot, RIGHT, "pickup", left)
    end
    -- A slot that had room and took nothing: the others would answer the same.
    if self:carrying() == carried.count then
      break
    end
  end
  return before - self:carrying()
end

---Empties the cursor into the player's storage.
function Clicker:stow()
  local carried = self.view:carried()
  if carried and self:put(self.view:storage(), carried.count) < carried.count then
    Clicker.refuse("the inventory did not take the %s on the cursor", carried.id)
  end
end

---@param stack Stack
function Clicker:pick_up(stack)
  self:click(stack.slot)
  if self:carrying() == 0 then
    Clicker.refuse(
      "the server did not let the player take %s from slot %d of %s",
      stack.id,
      stack.slot,
      self.view:label()
    )
  end
end

---Moves part of a stack into a range, and the rest back to where it was.
---@param stack Stack
---@param range SlotRange
---@param count integer
---@return integer moved
function Clicker:move(stack, range, count)
  if not self:places(range, stack)[1] then
    local place = range.first == range.last and "slot " .. range.first
      or range.first == self.view:storage().first and "the inventory"
      or self.view:label()
    Clicker.refuse("%s has no room for %s", place, stack.id)
  end
  self:pick_up(stack)
  local moved = self:put(range, count)
  if self:carrying() > 0 and not self.view:stack(stack.slot) then
    self:click(stack.slot)
  end
  self:stow()
  if moved == 0 then
    Clicker.refuse("the server did not let the player put %s there", stack.id)
  end
  return moved
end

---Moves `count` items into a range, from whichever stacks `sources` gives at each turn.
---@param sources fun(view: BotView): Stack[]
---@param range SlotRange
---@param count integer
function Clicker:transfer(sources, range, count)
  local left = count
  while left > 0 do
    local stack = sources(self.view)[1]
    if not stack then
      Clicker.refuse("only %d of %d items were still there to move", count - left, count)
    end
    left = left - self:move(stack, range, left)
  end
end

---Takes all that is in a range into the player's storage.
---@param range SlotRange
function Clicker:empty(range)
  for slot = range.first, range.last do
    local stack = self.view:stack(slot)
    if stack then
      self:pick_up(stack)
      self:stow()
    end
  end
end

---@param slot integer
---@return SlotRange
function Clicker.only(slot)
  return { first = slot, last = slot }
end

return Clicker
