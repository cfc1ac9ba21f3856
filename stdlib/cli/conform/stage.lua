-- What a check builds, high in the air, and takes down again; and the player that it borrows.
local Subject = require "mcrun.cli.conform.subject"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local steps = require "mcrun.api.steps"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

local cannot_check = Subject.cannot_check

local OVERWORLD = "minecraft:overworld"
local ORIGIN = { x = 0, z = 0 }
local CHUNK_EDGE = 16
---Heights that every version and dimension has.
local FLOORS = { 200, 224, 248 }
local LENGTH, HEIGHT = 4, 4
---All that a check may put into an inventory.
local LENT_ITEMS = { "gold_block", "oak_planks", "stick" }

---A row of blocks from west to east: the player stands at 0, and works at 2.
---@class Stage
---@field server? Subject
---@field client? Subject
---@field player? string who may be moved about
---@field no_player string why there is none
---@field dimension string
---@field private anchor? {x: number, z: number, dimension?: string}
---@field private site? Point the west end of the floor, once it has been found empty
---@field private namespace? string before a command
---@field private is_allowed? boolean a client's commands are obeyed
---@field private done table<string, true> during this check
local Stage = {}
Stage.__index = Stage

---How long a side may take to see what another has done.
Stage.PATIENCE = 5

---@param cast {server?: Subject, client?: Subject, player?: string, no_player: string}
---@return Stage
function Stage.new(cast)
  return setmetatable(tables.merge({ done = {}, dimension = OVERWORLD }, cast), Stage)
end

local last_marker = 0

---A word that no other run has used, so that an old line cannot stand in for a new one.
---@return string word of 16 characters, which is a player's longest name
function Stage.marker()
  last_marker = math.max(last_marker + 1, math.floor(system.now() * 1e6))
  return ("mcrun%011x"):format(last_marker % (1 << 44))
end

---The first of the sides that has a route.
---@param path string
---@return Subject
function Stage:witness(path)
  local found = self.server and self.server:has(path) and self.server or self.client or self.server
  assert(found):need(path)
  return found --[[@as Subject]]
end

---Without a server's console, only the effect of a command shows that the player may use it.
---@private
---@param client Subject
function Stage:need_permission(client)
  client:need("/chat/tail")
  if self.is_allowed == nil then
    local marker = Stage.marker()
    client:call("/command", { cmd = ('tellraw @s "%s"'):format(marker) })
    self.is_allowed = waits.poll(1, function()
      return client:call("/chat/tail").last == marker
    end) == true
  end
  if not self.is_allowed then
    cannot_check("needs commands: attach the server too, or make the player an operator")
  end
end

---@param format string
---@param ... any
---@return CommandResult
function Stage:try(format, ...)
  local commander, line = self.server or self.client, format:format(...)
  assert(commander):need("/command")
  if commander == self.client then
    self:need_permission(self.client)
  end
  local side = assert(commander).side
  -- On Bukkit a plugin may have taken the plain name of `tp` or `clear` for a command of its own.
  self.namespace = self.namespace
    or self.server and calls.command(side, "minecraft:list").outcome == "ok" and "minecraft:"
    or ""
  line = self.namespace .. line
  if self.dimension ~= OVERWORLD then
    line = ("%sexecute in %s run %s"):format(self.namespace, self.dimension, line)
  end
  return calls.command(side, line)
end

---@param result CommandResult
---@return boolean
local function is_refused(result)
  return result.outcome == "invalid" or result.outcome == "failed"
end

---A game that refuses the command cannot be checked this way.
---@param format string
---@param ... any
---@return CommandResult
function Stage:run(format, ...)
  local result = self:try(format, ...)
  if is_refused(result) then
    cannot_check("the game refused '%s': %s", format:format(...), result.output:match("[^\n]*"))
  end
  return result
end

---Has a command run when the check ends, however it ends.
---@param format string
---@param ... any
function Stage:undo_with(format, ...)
  local line = format:format(...)
  steps.defer(function()
    local result = self:try("%s", line)
    if is_refused(result) then
      errors.raise("check", "not put back: the game refused '%s': %s", line, result.output)
    end
  end)
end

---@return string name
function Stage:need_player()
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
    y = status.playerPosY,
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

---A position as a query gives it.
---@param cell Point
---@return table
function Stage:query(cell)
  local dim = self.dimension ~= OVERWORLD and self.dimension or nil
  return { x = cell.x, y = cell.y, z = cell.z, dim = dim }
end

---@param cell Point
---@return string
function Stage.words(cell)
  return ("%d %d %d"):format(cell.x, cell.y, cell.z)
end

---Asks the game itself where it can, so that a faulty route is not its own witness.
---@param cell Point
---@param block string
---@return boolean
function Stage:holds(cell, block)
  if self.server then
    local outcome = self:try("execute if block %s %s", Stage.words(cell), block).outcome
    if not self.server.is_mod and (outcome == "ok" or outcome == "failed") then
      return outcome == "ok"
    end
  end
  local data = self:witness("/world/block"):call("/world/block", self:query(cell))
  local name, property = block:match("^([%w_]+)%[?(.-)%]?$")
  return data.block == "minecraft:" .. name and text.contains(data.state or "", property)
end

---@private
---@param site Point
---@return boolean
function Stage:is_empty(site)
  for index = 0, LENGTH * HEIGHT - 1 do
    local cell = { x = site.x + index % LENGTH, y = site.y + index // LENGTH, z = site.z }
    if not self:holds(cell, "air") then
      return false
    end
  end
  return true
end

---@private
---@param deed string
---@return boolean is_first whether this check has not asked for it before
function Stage:first_time(deed)
  if self.done[deed] then
    return false
  end
  self.done[deed] = true
  steps.defer(function()
    self.done[deed] = nil
  end)
  return true
end

---Where the player is, if it is here: a player keeps its chunk loaded.
---@private
---@return {x: number, z: number, dimension?: string}
function Stage:find_anchor()
  local anchor = ORIGIN
  local _, failure = xpcall(function()
    anchor = self:look_at_player()
  end, errors.catch)
  if failure and failure.kind ~= "skip" then
    error(failure)
  end
  return anchor
end

---@private
function Stage:load_origin()
  local result = self:try("forceload add 0 0")
  if result.outcome == "ok" or text.starts_with(result.output, "Marked") then
    self:undo_with("forceload remove 0 0")
  end
end

---@private
---@param near {x: number, z: number}
---@return Point
function Stage:find_site(near)
  -- No two coordinates are alike, so that a mix-up shows.
  local x = math.floor(near.x / CHUNK_EDGE) * CHUNK_EDGE + 3
  local z = math.floor(near.z / CHUNK_EDGE) * CHUNK_EDGE + 9
  for _, y in ipairs(FLOORS) do
    if self:is_empty { x = x, y = y, z = z } then
      return { x = x, y = y, z = z }
    end
  end
  return cannot_check("there is no empty space above %d %d", x, z) --[[@as Point]]
end

---A place that was empty.
---@param east integer
---@param up integer 0 is the floor
---@return Point
function Stage:cell(east, up)
  self.anchor = self.anchor or self:find_anchor()
  self.dimension = self.anchor.dimension or OVERWORLD
  if self.anchor == ORIGIN and self:first_time("forceload") then
    self:load_origin()
  end
  self.site = self.site or self:find_site(self.anchor)
  return { x = self.site.x + east, y = self.site.y + up, z = self.site.z }
end

---Sets a block until the check ends. It never replaces one.
---@param east integer
---@param up integer
---@param block string
---@return Point cell, CommandResult result
function Stage:put(east, up, block)
  local cell = self:cell(east, up)
  local result = self:run("setblock %s %s keep", Stage.words(cell), block)
  if result.outcome == "unchanged" then
    cannot_check("something has been built at %s", Stage.words(cell))
  end
  self:undo_with("setblock %s air", Stage.words(cell))
  return cell, result
end

---Summons an entity until the check ends.
---@param east integer
---@param kind string
---@param data string SNBT, without the braces
---@return Point position, string selector
function Stage:summon(east, kind, data)
  local cell, tag = self:cell(east, 1), Stage.marker()
  local at = { x = cell.x + 0.5, y = cell.y, z = cell.z + 0.5 }
  local harmless = 'NoGravity:1b,NoAI:1b,DeathLootTable:"minecraft:empty"'
  self:run('summon %s %s %s %s {Tags:["%s"],%s,%s}', kind, at.x, at.y, at.z, tag, harmless, data)
  self:undo_with("kill @e[tag=%s]", tag)
  return at, ("@e[tag=%s]"):format(tag)
end

---Stands the player on the floor, facing east, until the check ends.
---@param mode string a game mode
---@return Point feet
function Stage:enter(mode)
  local name, before = self:need_player(), self:look_at_player()
  local facing = self.client and self.client:call("/status").playerRot
  if before.flying and self.server:has("/action/ability") then
    steps.defer(function()
      self.server:call("/action/ability", { flying = true, player = name })
    end)
  end
  for east = 0, LENGTH - 1 do
    self:put(east, 0, "glass")
  end
  -- A command can be refused in silence, and the fall would kill.
  local has_floor = waits.poll(Stage.PATIENCE, function()
    return self:holds(self:cell(0, 0), "glass")
  end)
  if not has_floor then
    cannot_check("'setblock' built no floor for %s", name)
  end
  self:run("gamemode %s %s", mode, name)
  self:undo_with("gamemode %s %s", before.gamemode, name)
  local cell = self:cell(0, 1)
  local feet = { x = cell.x + 0.5, y = cell.y, z = cell.z + 0.5 }
  self:run("tp %s %.1f %d %.1f -90 0", name, feet.x, feet.y, feet.z)
  local rotation = facing and " " .. facing:gsub(",", " ") or ""
  self:undo_with("tp %s %.6f %.6f %.6f%s", name, before.x, before.y, before.z, rotation)
  local has_arrived = not self.client
    or waits.poll(Stage.PATIENCE, function()
      local now = own_view(self.client)
      return math.abs(now.y - feet.y) < 0.1 and now.gamemode == mode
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
  if next(self:belongings()) then
    cannot_check("%s carries items, and this check needs an empty inventory", name)
  end
  self:run("clear %s %s", name, LENT_ITEMS[1])
  self:first_time("inventory")
  -- By name, since the player may have picked up something else meanwhile.
  for _, item in ipairs(LENT_ITEMS) do
    self:undo_with("clear %s %s", name, item)
  end
end

---Gives an item, which an empty inventory takes in its first slot.
---@param item string
---@param count integer
function Stage:give(item, count)
  self:borrow_inventory()
  self:run("give %s %s %d", self.player, item, count)
end

return Stage
