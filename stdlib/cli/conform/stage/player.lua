-- The player that a check borrows.
---@class Stage
local Stage = require "mcrun.cli.conform.stage.commands"
local Subject = require "mcrun.cli.conform.subject"
local waits = require "mcrun.api.waits"

local cannot_check = Subject.cannot_check

---All that a check may put into an inventory.
local LENT_ITEMS = { "gold_block", "glass", "oak_planks", "stick" }

---Where there is nobody, a server that can has a fake player join until the check ends.
---@return string name
function Stage:need_player()
  local server = self.server
  if not self.player and not self.client and server and server:has("/player/fake") then
    Stage.finally(function()
      self.player = nil
      server:ask("/player/fake", { player = Stage.OWN_PLAYER, op = "leave" })
    end)
    server:call("/player/fake", { player = Stage.OWN_PLAYER })
    self.player, self.is_fake = Stage.OWN_PLAYER, true
  end
  return self.player or cannot_check("%s", self.no_player) --[[@as string]]
end

---@class PlayerView: Point
---@field gamemode string in lower case
---@field dimension? string
---@field flying? boolean

---@param client Subject
---@return PlayerView
local function own_view(client)
  local status = client:call("/status")
  return {
    x = status.playerPosX or cannot_check("the client is in no world"),
    -- It has two decimals, and a player who is put back too low sinks into the ground.
    y = status.playerPosY + 0.005,
    z = status.playerPosZ,
    gamemode = tostring(status.gamemode):lower(),
    dimension = status.dimension,
  }
end

---The player, as the server has it if that can be asked.
---@return PlayerView
function Stage:look_at_player()
  local name, subject = self:need_player(), self.server --[[@as Subject]]
  if self.client and not (subject and subject:has("/player/state")) then
    return own_view(self.client)
  end
  subject:need("/player/state")
  local answer = subject:ask("/player/state", { player = name })
  if answer.status == 404 then
    cannot_check("%s is not on %s", name, subject.side.id)
  end
  local state = answer.data or Subject.reject(answer, "expected 200, got %s", answer)
  local x, y, z = tostring(state.position):match("^(.-),(.-),(.-)$")
  return {
    x = tonumber(x) or Subject.reject(answer, "there is no position in %s", answer),
    y = tonumber(y),
    z = tonumber(z),
    gamemode = tostring(state.gamemode):lower(),
    -- A guess would put the player back into the wrong one.
    dimension = state.dimension
      or self.client and own_view(self.client).dimension
      or cannot_check("the %s does not tell which dimension %s is in", subject.side.id, name),
    flying = state.flying,
  }
end

---Stands the player on the floor, facing east, until the check ends.
---@param mode string a game mode
---@return Point feet
function Stage:enter(mode)
  local name, before = self:need_player(), self:look_at_player()
  if before.gamemode == "nil" then
    cannot_check("the game mode of %s is not told, and so could not be put back", name)
  end
  local facing = self.client and self.client:call("/status").playerRot
  if before.flying and self.server:has("/action/ability") then
    Stage.finally(function()
      self.server:call("/action/ability", { flying = true, player = name })
    end)
  end
  for east = 0, Stage.LENGTH - 1 do
    self:put(east, 0, "glass")
  end
  -- A command can be refused in silence, and the fall would kill.
  local has_floor = waits.poll(Stage.PATIENCE, function()
    return self:holds(self:cell(0, 0), "glass")
  end)
  if not has_floor then
    cannot_check("'setblock' built no floor for %s", name)
  end
  local gamemode = "gamemode %s " .. name
  self:change(gamemode:format(mode), gamemode:format(before.gamemode))
  local cell = self:cell(0, 1)
  local feet = { x = cell.x + 0.5, y = cell.y, z = cell.z + 0.5 }
  local tp = "tp %s %.6f %.6f %.6f%s"
  self:change(
    tp:format(name, feet.x, feet.y, feet.z, " -90 0"),
    tp:format(name, before.x, before.y, before.z, facing and " " .. facing:gsub(",", " ") or "")
  )
  local has_arrived = not self.client
    or waits.poll(Stage.PATIENCE, function()
      local now = own_view(self.client)
      return math.abs(now.x - feet.x) + math.abs(now.y - feet.y) < 0.1 and now.gamemode == mode
    end)
  if not has_arrived then
    cannot_check("%s did not follow 'tp' and 'gamemode'", name)
  end
  return feet
end

---How many of each item the player has.
---@return table<string, integer>
function Stage:belongings()
  local counts = {}
  local function count(id, number)
    counts[id] = id ~= "minecraft:air" and (counts[id] or 0) + number or nil
  end
  if self.client and self.client:has("/player/inventory") then
    for _, slot in ipairs(self.client:call("/player/inventory").slots) do
      count(slot.item and slot.item.id or "minecraft:air", slot.item and slot.item.count)
    end
    return counts
  end
  local server = self.server or assert(self.client):need("/player/inventory") --[[@as Subject]]
  server:need("/action/inventory")
  local slots = server:call("/action/inventory", { op = "slots", player = self:need_player() })
  for _, slot in ipairs(slots.items) do
    count(slot.item, slot.count)
  end
  return counts
end

---Lends the player's inventory to the check. Only an empty one can be put back as it was.
function Stage:borrow_inventory()
  local name = self:need_player()
  if self.done.inventory then
    return
  end
  self:look_at_player()
  local function is_empty()
    return not next(self:belongings())
  end
  -- A real client hears a tick later that the last check's items are gone.
  local is_behind = self.client and self.client.side.driver.pass
  if not (is_empty() or is_behind and waits.poll(1, is_empty)) then
    cannot_check("%s carries items, and this check needs an empty inventory", name)
  end
  self:run("clear %s %s", name, LENT_ITEMS[1])
  self:first_time("inventory")
  -- By name, since the player may have picked up something else meanwhile.
  for _, item in ipairs(LENT_ITEMS) do
    Stage.finally(function()
      self:put_back(("clear %s %s"):format(name, item))
    end)
  end
end

---Gives an item, which an empty inventory takes in its first slot.
---@param item string
---@param count integer
function Stage:give(item, count)
  self:borrow_inventory()
  self:run("give %s %s %d", self.player, item, count)
end
