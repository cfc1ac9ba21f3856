-- arena{}: a place of a test's own, with coordinates of its own.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Plot = require "mcrun.game.plot"
local Server = require "mcrun.api.server"
local Structure = require "mcrun.game.structure"
local arguments = require "mcrun.core.arguments"
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local sides = require "mcrun.api.sides"
local space = require "mcrun.game.space"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"
local versions = require "mcrun.game.versions"
local waits = require "mcrun.api.waits"

local OPTIONS = { size = "number|table", structure = "string", floor = "string", server = "table" }
local USUAL_SIZE = 8
local ARRIVAL_SECONDS = 30

---The releases that changed how items and texts are written, with their data versions.
local FORMAT_CHANGES = { ["1.20.5"] = 3837, ["1.21.5"] = 4325 }

---@class ArenaOptions
---@field size? integer|integer[] of the room inside; 8 each way, or what the structure needs
---@field structure? string a structure block's .nbt file, relative to the scenario
---@field floor? string the block at y = -1; stone by default
---@field server? Server of a network

---An empty room. 0, 0, 0 is its lowest corner, just above the floor.
---@class Arena
---@field origin Point where that is in the world
---@field size Point
---@field package plot Plot
---@field package server Server
---@field package visitors table<Player, {place: Point, dimension: string}> where each came from
---@field package is_cleared? boolean
local Arena = { __name = "arena" }

function Arena.__index(_, key)
  return sides.member(Arena, key)
end

function Arena:__tostring()
  local size, origin = self.size, self.origin
  local shown = "<arena of %d by %d by %d at %d, %d, %d>"
  return shown:format(size.x, size.y, size.z, origin.x, origin.y, origin.z)
end

---The world's coordinates of a point, for any function that takes three.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function Arena:at(x, y, z)
  arguments.point(x, y, z)
  if self.is_cleared then
    errors.raise("misuse", "this arena was cleared when the test that made it ended")
  end
  return self.origin.x + x, self.origin.y + y, self.origin.z + z
end

---A point of the world in the arena's coordinates.
---@param point Point
---@return Point
function Arena:relative(point)
  local origin = self.origin
  arguments.point(arguments.check(point, "table", "a point").x, point.y, point.z)
  return { x = point.x - origin.x, y = point.y - origin.y, z = point.z - origin.z }
end

---What is put outside would not be cleared.
---@param arena Arena
---@param x number
---@param y number
---@param z number
---@return Point cell in the world
local function cell_inside(arena, x, y, z)
  local world, size = { arena:at(x, y, z) }, arena.size
  if x < 0 or y < -1 or z < 0 or x >= size.x or y >= size.y or z >= size.z then
    local message = "%s, %s, %s is outside the arena, which is %d by %d by %d"
    errors.raise("misuse", message, x, y, z, size.x, size.y, size.z)
  end
  return { x = math.floor(world[1]), y = math.floor(world[2]), z = math.floor(world[3]) }
end

---@param arena Arena
---@param corner number[]|Point
---@return Point cell in the world
local function corner_inside(arena, corner)
  arguments.check(corner, "table", "a corner")
  return cell_inside(arena, corner[1] or corner.x, corner[2] or corner.y, corner[3] or corner.z)
end

---Runs a command at the arena's corner, so that `~1 ~0 ~2` is its 1, 0, 2. Raises if it fails.
---@param line string
---@return string output
function Arena:command(line)
  local command = arguments.check(line, "string", "a command"):gsub("^/", "")
  local position = ("%.1f %.1f %.1f"):format(self:at(0, 0, 0))
  return self.server:command(("execute positioned %s run %s"):format(position, command))
end

---Puts a block.
---@param x number
---@param y number
---@param z number
---@param block string as `setblock` takes it
function Arena:set(x, y, z, block)
  local at = cell_inside(self, x, y, z)
  arguments.check(block, "string", "a block")
  commands.run(sides.resolve(self.server), ("setblock %s %s"):format(space.words(at), block))
end

---Fills a box of any size.
---@param from number[]|Point a corner
---@param to number[]|Point the opposite one
---@param block string
function Arena:fill(from, to, block)
  local low, high = corner_inside(self, from), corner_inside(self, to)
  for _, axis in ipairs(space.AXES) do
    low[axis], high[axis] = math.min(low[axis], high[axis]), math.max(low[axis], high[axis])
  end
  local fills = Plot.fills(low, high, arguments.check(block, "string", "a block"))
  commands.run_all(sides.resolve(self.server), fills)
end

---The block at a position, as the server has it.
---@param x number
---@param y number
---@param z number
---@return Block
function Arena:block(x, y, z)
  return self.server:block(self:at(x, y, z))
end

---The NBT of a block. Raises if there is none at the path.
---@param x number
---@param y number
---@param z number
---@param path? string
---@return any value
function Arena:data(x, y, z, path)
  return self.server:data({ self:at(x, y, z) }, path)
end

---The entities in the arena, with `pos` in its coordinates.
---@param filter? string a selector's options, such as "type=pig"; all but the players by default
---@return ServerEntity[]
function Arena:entities(filter)
  self:at(0, 0, 0)
  filter = arguments.check(filter or "type=!player", "string", "a selector's options")
  local entities = self.server:entities(self.plot:selector("@e", filter))
  for _, entity in ipairs(entities) do
    entity.pos = self:relative(entity.pos)
  end
  return entities
end

---Returns when the player is there, and has the ground to stand on.
---@param side Side the server
---@param player Player
---@param place Point
---@param dimension string
local function carry(side, player, place, dimension)
  local command = "execute in %s run teleport %s %.6f %.6f %.6f"
  commands.run(side, command:format(dimension, player.name, place.x, place.y, place.z))
  local has_arrived = waits.poll(ARRIVAL_SECONDS, function()
    local at = player:position()
    local is_near = math.abs(at.x - place.x) + math.abs(at.z - place.z) < 2
    local sees, block = pcall(player.block, player, place.x, place.y - 1, place.z)
    task.checkpoint()
    return is_near and sees and block.name ~= "minecraft:void_air"
  end)
  if not has_arrived then
    local message = "%s did not arrive at %.1f, %.1f, %.1f within %d s"
    errors.raise("script", message, player.name, place.x, place.y, place.z, ARRIVAL_SECONDS)
  end
end

---Brings a player onto the middle of a block, and back when the test ends.
---@param player Player
---@param x? number the middle of the floor by default
---@param y? number
---@param z? number
function Arena:enter(player, x, y, z)
  sides.resolve(player)
  if x == nil and y == nil and z == nil then
    x, y, z = self.size.x // 2, 0, self.size.z // 2
  end
  local cell = cell_inside(self, x --[[@as number]], y --[[@as number]], z --[[@as number]])
  self.visitors[player] = self.visitors[player]
    or { place = player:position(), dimension = player:dimension() }
  local place = { x = cell.x + 0.5, y = self.origin.y + y, z = cell.z + 0.5 }
  carry(sides.resolve(self.server), player, place, "minecraft:overworld")
end

---A player who has left is fetched, or it would next join in mid-air and fall to its death.
---@param player Player
---@param own Side
---@return boolean
local function is_present(player, own)
  if not own:is_up() then
    -- It may be banned, or no bot.
    pcall(player.rejoin, player)
    task.checkpoint()
  end
  return own:is_up()
end

---@param arena Arena
---@param game Game
local function clear(arena, game)
  local side = arena.plot.side
  arena.is_cleared = true
  local _, failure = xpcall(function()
    if next(arena.visitors) and side:is_up() then
      side:sync()
    end
    for player, home in pairs(arena.visitors) do
      local own = rawget(player, "side") or game.sides[player.id]
      if side:is_up() and not own.dead and not own.is_single_use and is_present(player, own) then
        carry(side, player, home.place, home.dimension)
      end
    end
  end, errors.catch)
  game:once_up(side, function()
    arena.plot:clear()
  end)
  if failure then
    error(failure)
  end
end

---@param wanted? integer|integer[]
---@param structure? Structure
---@return integer[]
local function size_for(wanted, structure)
  local size = {}
  for axis, name in ipairs(space.AXES) do
    local least, most = math.max(structure and structure.size[axis] or 1, 1), Plot.LARGEST[axis]
    local given = type(wanted) == "table" and (wanted[axis] or wanted[name] or false) or wanted
    if least > most then
      errors.raise("misuse", "the structure is %d long in %s, and an arena %d", least, name, most)
    end
    size[axis] = given == nil and math.max(least, USUAL_SIZE) or math.tointeger(given)
    if not size[axis] or size[axis] < least or size[axis] > most then
      local range = ("whole number from %d to %d"):format(least, most)
      arguments.refuse(given, range, "an arena's size in " .. name)
    end
  end
  return size
end

---The game upgrades the files that it loads, but not what a command says.
---@param structure Structure
---@param path string
---@param release? string the server's
local function note_other_format(structure, path, release)
  for changed_in, data_version in pairs(release and structure.data_version and FORMAT_CHANGES or {}) do
    local is_after = versions.is_at_least(release --[[@as string]], changed_in)
    if is_after ~= nil and is_after ~= (structure.data_version >= data_version) then
      local message = "%s was saved %s %s, unlike this game: its items and texts may not load"
      return timeline.note(message, path, is_after and "before" or "since", changed_in)
    end
  end
end

---@param arena Arena
---@param structure Structure
---@param path string
local function build(arena, structure, path)
  local side, origin = arena.plot.side, arena.origin
  note_other_format(structure, path, arena.server:status().version)
  -- From 1.21.5 a block can be put without its neighbours noticing.
  local trial = ("setblock %s air strict"):format(space.words(origin))
  local mode = commands.try(side, trial).outcome == "invalid" and "" or " strict"
  commands.run_all(side, structure:commands(origin, mode))
end

---Gives an empty, loaded room of the test's own, which is cleared when the test ends.
---@param options? ArenaOptions
---@return Arena
local function arena(options)
  options = arguments.options(options, OPTIONS, "arena")
  local attempt, server = Attempt.current, options.server or Server.new("server")
  local path = options.structure
    and files.join(files.folder_of(attempt:scenario()), options.structure)
  local structure = path and Structure.read(path) or nil
  local size = size_for(options.size, structure)
  local plot = Plot.new(sides.resolve(server), size)
  local self = { plot = plot, server = server, visitors = {}, is_cleared = false }
  setmetatable(self, Arena)
  table.insert(Owner.current().deferred, function()
    clear(self, attempt.game)
  end)
  plot:claim()
  plot:enclose(options.floor or "stone")
  self.origin = { x = plot.origin.x, y = plot.origin.y, z = plot.origin.z }
  self.size = { x = size[1], y = size[2], z = size[3] }
  if structure then
    build(self, structure, path --[[@as string]])
  end
  return self
end

return arena
