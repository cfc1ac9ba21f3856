-- A player that exists only on the server. It acts at once and at any distance, and does not walk.
local Owner = require "mcrun.test.owner"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"

---@class FakePlayer
---@field name string
---@field private side Side
local FakePlayer = { __name = "fake player" }
FakePlayer.__index = FakePlayer

---@param side Side
---@param name string
---@return FakePlayer
function FakePlayer.join(side, name)
  local self = setmetatable({ side = side, name = name }, FakePlayer)
  calls.post(side, "/player/fake", { player = name })
  Owner.current().closers[
    function()
      -- It may have left or been kicked, and what its leaving logs must not reach the next test.
      if side.state and not side.broken and pcall(self.leave, self) then
        side:sync()
      end
    end
  ] =
    true
  return self
end

---@private
---@param action string
---@param body table
---@return table data
function FakePlayer:act(action, body)
  body.player = self.name
  return calls.post(self.side, "/action/" .. action, body)
end

---Its health, food, game mode and position.
---@return table state the data of /player/state
function FakePlayer:state()
  return calls.get(self.side, "/player/state", { player = self.name })
end

---The entities around it, nearest first.
---@param radius? integer 32 by default
---@return {id: integer, type: string, distance: number}[]
function FakePlayer:entities(radius)
  return calls.get(self.side, "/entity/list", { player = self.name, r = radius }).entities
end

---Runs a command with this player's permissions. Raises if it does not parse or fails.
---@param line string
---@return string output
function FakePlayer:command(line)
  return self:act("command", { cmd = arguments.check(line, "string", "a command") }).output
end

---Moves it within its dimension.
---@param x number
---@param y number
---@param z number
function FakePlayer:teleport(x, y, z)
  arguments.point(x, y, z)
  self:act("teleport", { to = { x, y, z } })
end

---Puts a new stack in its main hand.
---@param item string
---@param count? integer
function FakePlayer:hold(item, count)
  arguments.check(item, "string", "an item")
  self:act("inventory", { op = "give", item = item, count = count, slot = 0, select = true })
end

---Breaks a block with what it holds. Raises if the block stays.
---@param x number
---@param y number
---@param z number
function FakePlayer:mine(x, y, z)
  self:act("mine", { pos = arguments.cell(x, y, z) })
end

---Places what it holds against a block. Raises if nothing appears.
---@param x number
---@param y number
---@param z number
---@param face? string "up" by default
function FakePlayer:place(x, y, z, face)
  self:act("place", { pos = arguments.cell(x, y, z), face = face })
end

---Right-clicks a block.
---@param x number
---@param y number
---@param z number
---@param face? string "up" by default
function FakePlayer:use_block(x, y, z, face)
  self:act("use", { target = "block", pos = arguments.cell(x, y, z), face = face })
end

---Right-clicks with what it holds.
function FakePlayer:use_item()
  self:act("use", { target = "item" })
end

---Right-clicks an entity.
---@param id integer
function FakePlayer:use_entity(id)
  self:act("use", { target = "entity", entityId = id })
end

---Strikes a living entity.
---@param id integer
function FakePlayer:attack(id)
  self:act("attack", { entityId = id })
end

---Its open menu, or else its inventory.
---@return {menu: string, items: {index: integer, item: string, count: integer}[]}
function FakePlayer:menu()
  return self:act("inventory", { op = "slots" })
end

---Clicks a slot of that menu.
---@param slot integer
---@param options? {button?: integer, input?: string} as /action/inventory takes them
function FakePlayer:click(slot, options)
  options = arguments.options(options, { button = "number", input = "string" }, "click")
  self:act(
    "inventory",
    { op = "click", slot = slot, button = options.button, input = options.input }
  )
end

---Closes the open menu.
function FakePlayer:close_menu()
  self:act("inventory", { op = "close" })
end

---Leaves before the test ends.
function FakePlayer:leave()
  calls.post(self.side, "/player/fake", { player = self.name, op = "leave" })
end

return FakePlayer
