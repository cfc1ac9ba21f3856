-- What a player carries, and what it does with its hands.
local Attempt = require "mcrun.test.attempt"
local Window = require "mcrun.api.player.window"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local movement = require "mcrun.api.player.movement"
local senses = require "mcrun.api.player.senses"
local sides = require "mcrun.api.sides"
local stacks = require "mcrun.api.player.stacks"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

local WINDOW_SECONDS = 5
local PICKUP_REACH = 1
---The most that the mcdev_probe mod allows.
local MINE_SECONDS = 30

---@class PlayerItems: SideHandle
local Player = {}

---What the player carries.
---@return Stacks stacks all that the player has now, armour and off hand included
function Player:inventory()
  return stacks.carried_by(self)
end

---What the player holds.
---@return Stack? stack in the main hand
function Player:held()
  local data = calls.send(sides.resolve(self), { method = "GET", path = "/item/mainhand" }).data
  return data.stack or data.found and { id = data.item, count = data.count } or nil
end

---Waits until the player has at least `count` matching items. Counts as a check.
---@param options MoveOptions|string
---@return Stack stack the first that matches
function Player:wait_item(options)
  local wanted, rest = stacks.split(options, { count = "number", timeout = "seconds" }, "wait_item")
  local count, timeout, seen = rest.count or 1, rest.timeout or waits.DEFAULT_TIMEOUT, {}
  if count < 1 then
    arguments.refuse(count, "number from 1 up", "wait_item's count")
  end
  local found = waits.poll(timeout, function()
    seen = stacks.carried_by(self)
    return seen:count(wanted) >= count and seen:all(wanted)[1]
  end)
  if not found then
    checks.fail(
      ("timed out after %s: %s lacks the item"):format(text.duration(timeout), self.id),
      ("%d of %s"):format(count, inspect(wanted)),
      locator.list(seen)
    )
  end
  checks.held()
  return found --[[@as Stack]]
end

---Selects a slot of the hotbar.
---@param slot integer of the hotbar, 0 to 8
function Player:select(slot)
  stacks.act(self, { op = "set-selected", slot = arguments.check(slot, "number", "a slot") })
end

---@class EquipOptions: Locator
---@field to? "hand"|"off_hand"|"armor"|"head"|"chest"|"legs"|"feet"
---@field timeout? number

---Takes an item into the main hand, or puts it where `to` says.
---@param options EquipOptions|string
---@return Stack
function Player:equip(options)
  local body, rest = stacks.request(options, { to = "string" }, "equip")
  body.op, body.to = "equip", rest.to
  return stacks.act(self, body).item
end

---Drops what matches, or without a locator one item from the main hand.
---@param options? MoveOptions|string
function Player:drop(options)
  local body, rest = {}, {}
  if options ~= nil then
    body, rest = stacks.request(options, { count = "number" }, "drop")
  end
  body.op, body.count = "drop", rest.count
  stacks.act(self, body)
end

---Walks to the nearest dropped item of this kind, and waits until the player has more of it.
---@param item string
---@param options? {timeout?: number}
function Player:pick_up(item, options)
  arguments.check(item, "string", "the item to pick up")
  local timeout = arguments.options(options, { timeout = "seconds" }, "pick_up").timeout
    or waits.DEFAULT_TIMEOUT
  local had, target = stacks.carried_by(self):count(item), nil
  local has_more = waits.poll(timeout, function()
    target = senses.entities(self, { type = "item", item = item })[1]
    if target and target.distance > PICKUP_REACH then
      local at = target.position
      movement.walk_to(self, at.x, at.y, at.z, { reach = PICKUP_REACH / 2, timeout = timeout })
    end
    return stacks.carried_by(self):count(item) > had
  end)
  if not has_more then
    local reason = target and "the server leaves it lying" or "it sees none"
    errors.raise(
      "script",
      "%s has not picked up %s after %s: %s",
      self.id,
      item,
      text.duration(timeout),
      reason
    )
  end
end

---Clicks one of the player's own slots.
---@param options ClickOptions|string
---@return Click
function Player:click_inventory(options)
  return stacks.click(self, options, "inventory")
end

---@class CraftOptions
---@field item? string what to make
---@field grid? string[][] rows of item ids, for a recipe that the game itself lacks
---@field count? integer how many items to make at least
---@field timeout? number

---Crafts at the open crafting table, or else in the inventory.
---@param options CraftOptions|string
---@return Stack result of the last round
function Player:craft(options)
  local kinds = { item = "string", grid = "table", count = "number", timeout = "seconds" }
  local how =
    arguments.options(type(options) == "string" and { item = options } or options, kinds, "craft")
  return stacks.act(self, {
    op = "craft",
    item = how.item,
    grid = how.grid,
    count = how.count,
    timeoutMs = stacks.milliseconds(how.timeout),
  }).result
end

---Writes into the book and quill in the main hand. A title signs it.
---@param options {pages: string[], title?: string, timeout?: number}
---@return Stack book
function Player:write_book(options)
  options = arguments.options(
    options,
    { pages = "table", title = "string", timeout = "seconds" },
    "write_book"
  )
  return stacks.act(self, {
    op = "write-book",
    pages = options.pages or json.array(),
    title = options.title,
    timeoutMs = stacks.milliseconds(options.timeout),
  }).item
end

---Whether a window is open.
---@return boolean
function Player:has_window()
  return Window.read(self, false).open
end

---The open window. Waits for one if there is none.
---@param options? {timeout?: number}
---@return Window
function Player:window(options)
  local timeout = arguments.options(options, { timeout = "seconds" }, "window").timeout
    or WINDOW_SECONDS
  local is_open = Player.has_window(self)
    or waits.poll(timeout, function()
      return Player.has_window(self)
    end)
  if not is_open then
    errors.raise("script", "%s has no window open after %s", self.id, text.duration(timeout))
  end
  return Window.new(self)
end

---@param wanted {title?: string|Regex, type?: string}
---@param data table
---@return boolean
local function is_window(wanted, data)
  local title = wanted.title
  if not data.open or wanted.type and locator.qualified(wanted.type) ~= data.menu then
    return false
  elseif type(title) == "string" then
    return text.contains(data.title, text.plain(title))
  end
  return not title or title:find(data.title) ~= nil
end

---Waits for a window that was opened during this test. Counts as a check.
---@param options? {title?: string|Regex, type?: string, timeout?: number}
---@return Window
function Player:wait_window(options)
  local kinds = { title = "string|userdata", type = "string", timeout = "seconds" }
  options = arguments.options(options, kinds, "wait_window")
  local timeout, seen = options.timeout or waits.DEFAULT_TIMEOUT, "no window"
  local found = waits.poll(timeout, function()
    -- Taken before the request, and the age rounded up, so that no delay makes a window look newer.
    ---@diagnostic disable-next-line: invisible
    local test_age = task.now() - Attempt.current.began
    local data = Window.read(self, false)
    local is_old = data.open and (data.ageMs + 1) / 1000 > test_age
    seen = data.open and ('a %s titled "%s"'):format(data.menu, data.title) or "no window"
    seen = is_old and seen .. ", from before this test" or seen
    return not is_old and is_window(options, data)
  end)
  if not found then
    checks.fail(
      ("timed out after %s: no such window for %s"):format(text.duration(timeout), self.id),
      "a window like " .. checks.show { title = options.title, type = options.type },
      seen
    )
  end
  checks.held()
  return Window.new(self)
end

---@class HandOptions
---@field item? Locator|string what to take in hand first
---@field hand? "main"|"off"
---@field face? string
---@field timeout? number
---@field hold? number seconds to keep the button down

---Checks the options, equips their item, and posts the action.
---@param player PlayerItems
---@param route string
---@param body table
---@param options? HandOptions
---@param kinds table<string, string> of the options other than `item`
---@return table data
local function act(player, route, body, options, kinds)
  kinds.item = "string|table"
  options = arguments.options(options, kinds, route:match("%l+$"))
  if options.item then
    local equip = stacks.request(options.item, {}, "the option 'item'")
    equip.op, equip.to = "equip", text.starts_with(options.hand or "", "off") and "off_hand" or nil
    stacks.act(player, equip)
  end
  body.face, body.hand, body.holdMs = options.face, options.hand, stacks.milliseconds(options.hold)
  body.timeoutMs = stacks.milliseconds(options.timeout) or body.timeoutMs
  return calls.post(sides.resolve(player), route, body)
end

---@param x number
---@param y number
---@param z number
---@return integer[]
local function block_position(x, y, z)
  local position = arguments.point(x, y, z)
  for axis, value in ipairs(position) do
    position[axis] = math.floor(value)
  end
  return position
end

---Right-clicks a block.
---@param x number
---@param y number
---@param z number
---@param options? HandOptions
---@return table data
function Player:use(x, y, z, options)
  local body = { target = "block", pos = block_position(x, y, z) }
  return act(self, "/action/use", body, options, { face = "string", hand = "string" })
end

---Places the held block against this one.
---@param x number
---@param y number
---@param z number
---@param options? HandOptions
---@return table data
function Player:place(x, y, z, options)
  local body = { pos = block_position(x, y, z) }
  return act(self, "/action/place", body, options, { face = "string", hand = "string" })
end

---Breaks a block, which takes as long as it does in the game.
---@param x number
---@param y number
---@param z number
---@param options? HandOptions
---@return table data
function Player:mine(x, y, z, options)
  local body = { pos = block_position(x, y, z), timeoutMs = stacks.milliseconds(MINE_SECONDS) }
  return act(self, "/action/mine", body, options, { face = "string", timeout = "seconds" })
end

---Left-clicks a block once, or without a position the air.
---@param x? number
---@param y? number
---@param z? number
---@param options? HandOptions
---@return table data
function Player:punch(x, y, z, options)
  local body = {
    pos = x and block_position(x, y --[[@as number]], z --[[@as number]]),
  }
  return act(self, "/action/punch", body, options, { face = "string" })
end

---Right-clicks the air with the held item.
---@param options? HandOptions
---@return table data
function Player:use_item(options)
  return act(
    self,
    "/action/use",
    { target = "item" },
    options,
    { hand = "string", hold = "seconds" }
  )
end

---Eats or drinks the held item, and returns when the server says that it is finished.
---@param options? HandOptions
---@return table data
function Player:eat(options)
  return act(self, "/action/eat", {}, options, { hand = "string", timeout = "seconds" })
end

return Player
