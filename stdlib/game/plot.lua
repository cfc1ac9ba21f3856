-- A box in the sky, walled with barriers, that is loaded and holds nothing. It is taken only where
-- the server says that there is nothing, so clearing it costs a real world no block.
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local space = require "mcrun.game.space"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

---Its walls, floor and roof lie just outside `size`. Barriers under the floor keep sand, water and
---whatever is dropped from falling on the world below.
---@class Plot
---@field side Side
---@field origin Point
---@field size integer[]
---@field private low Point with the walls
---@field private high Point
---@field private is_forced? boolean
---@field private is_built? boolean
---@field private connection? any the side's when the plot was loaded
local Plot = {}
Plot.__index = Plot

---Below 256, where worlds ended before 1.18.
local FLOOR_Y = 199
Plot.LARGEST = { 128, 48, 128 }

---The plots lie in one row. Its end is far enough that a place is seldom used twice, and near
---enough that a long run does not generate terrain without end.
local FIRST_X, LAST_X, ROW_Z = 1024, 5120, 1024
local CHUNK = 16
local MOST_BLOCKS_A_COMMAND = 32768
local MOST_TRIES = 32
local LOAD_SECONDS, POLL_SECONDS = 60, 0.01

local next_x = FIRST_X
---@type table<Plot, true>
local in_use = setmetatable({}, { __mode = "k" })

---A box in parts that are small enough for one command each.
---@param low Point
---@param high Point
---@return {low: string, high: string}[] slabs from the top down
local function slabs_of(low, high)
  local layers = MOST_BLOCKS_A_COMMAND // ((high.x - low.x + 1) * (high.z - low.z + 1))
  local slabs = {}
  for top = high.y, low.y, -layers do
    slabs[#slabs + 1] = {
      low = space.words { x = low.x, y = math.max(top - layers + 1, low.y), z = low.z },
      high = space.words { x = high.x, y = top, z = high.z },
    }
  end
  return slabs
end

---@param low Point
---@param high Point
---@param block string
---@return string[] commands
function Plot.fills(low, high, block)
  local list = {}
  for index, slab in ipairs(slabs_of(low, high)) do
    list[index] = ("fill %s %s %s"):format(slab.low, slab.high, block)
  end
  return list
end

---@param kind string such as "@e"
---@param filter? string further options
---@return string selector for what is in the plot
function Plot:selector(kind, filter)
  local low, high = self.low, self.high
  local box = ("x=%d,y=%d,z=%d"):format(low.x, low.y, low.z)
    .. (",dx=%d,dy=%d,dz=%d"):format(high.x - low.x, high.y - low.y, high.z - low.z)
  return ("%s[%s%s]"):format(kind, filter and filter .. "," or "", box)
end

---@private
---@param verb string
---@return string command
function Plot:forceload(verb)
  return ("forceload %s %d %d %d %d"):format(verb, self.low.x, self.low.z, self.high.x, self.high.z)
end

---A forced chunk is loaded some ticks later, and its entities later still.
---@private
---@return boolean
function Plot:is_loaded()
  local questions = {}
  for x = self.low.x, self.high.x, CHUNK do
    for z = self.low.z, self.high.z, CHUNK do
      questions[#questions + 1] = ("execute if loaded %d %d %d"):format(x, FLOOR_Y, z)
    end
  end
  -- Before 1.19.4 the question does not parse, and the survey has to tell.
  return not feedback.find(commands.try_all(self.side, questions), "execute", "conditional%.fail")
end

---@private
---@return boolean? is_empty nil while it is not loaded
function Plot:survey()
  if not self:is_loaded() then
    return nil
  end
  local questions = {}
  for index, slab in ipairs(slabs_of(self.low, self.high)) do
    -- Compared with itself, less its air, a box gives the number of its blocks.
    questions[index] = ("execute if blocks %s %s %s masked"):format(slab.low, slab.high, slab.low)
  end
  local slabs = #questions
  questions[slabs + 1] = "execute if entity " .. self:selector("@e")
  local answer, counts, total = commands.try_all(self.side, questions), 0, 0
  for count in answer:gmatch("Test passed[,.] [Cc]ount: (%d+)") do
    counts, total = counts + 1, total + tonumber(count)
  end
  if feedback.find(answer, "execute", "pos%.unloaded$") then
    return nil
  elseif total == 0 and (counts ~= slabs or not text.contains(answer, "Test failed")) then
    local message = "an arena needs vanilla's 'execute if blocks', and %s said: %s"
    errors.raise("unsupported", message, self.side.id, answer)
  end
  return total == 0
end

---@private
---@return boolean is_empty
function Plot:await_survey()
  local deadline, is_empty = task.now() + LOAD_SECONDS, self:survey()
  while is_empty == nil do
    if task.now() > deadline then
      local message = "%s did not load the chunks at %s within %d s"
      errors.raise("script", message, self.side.id, space.words(self.low), LOAD_SECONDS)
    end
    task.sleep(POLL_SECONDS)
    is_empty = self:survey()
  end
  return is_empty
end

---Such a chunk is another run's, or the world's own, which `clear` would let go of.
---@private
---@return boolean
function Plot:has_forced_chunk()
  local low, high = self.low, self.high
  local answer = commands.try_all(self.side, { "forceload query" })
  for chunk_x, chunk_z in answer:gmatch("%[(%d+), (%d+)%]") do
    local x, z = tonumber(chunk_x) * CHUNK, tonumber(chunk_z) * CHUNK
    if x >= low.x and x <= high.x and z >= low.z and z <= high.z then
      return true
    end
  end
  return false
end

---@private
---@return boolean is_free
function Plot:load()
  self.is_forced = true
  local result = commands.try(self.side, self:forceload("add"))
  self.is_forced = not commands.is_refused(result) and result.outcome ~= "unchanged"
  if commands.is_refused(result) then
    commands.raise(self.side, self:forceload("add"), result)
  elseif not self.is_forced then
    -- Another run has just taken it.
    return false
  end
  self.connection = self.side.state
  return self:await_survey()
end

---Goes to the next place in the row that no plot of this run has.
---@private
function Plot:move_on()
  local width = (self.size[1] + 1) // CHUNK * CHUNK + 2 * CHUNK
  next_x = next_x + width > LAST_X and FIRST_X or next_x
  self.low = { x = next_x, y = FLOOR_Y - 1, z = ROW_Z }
  self.origin = { x = next_x + 1, y = FLOOR_Y + 1, z = ROW_Z + 1 }
  local origin, size = self.origin, self.size
  self.high = { x = origin.x + size[1], y = origin.y + size[2], z = origin.z + size[3] }
  next_x = next_x + width
end

---@private
---@return boolean
function Plot:meets_another()
  for other in pairs(in_use) do
    local is_apart = other.high.x + CHUNK < self.low.x or self.high.x + CHUNK < other.low.x
    if other ~= self and other.side == self.side and not is_apart then
      return true
    end
  end
  return false
end

---It has no place until `claim`.
---@param side Side
---@param size integer[]
---@return Plot
function Plot.new(side, size)
  return setmetatable({ side = side, size = size }, Plot)
end

---Finds an empty place, and keeps it loaded.
function Plot:claim()
  for _ = 1, MOST_TRIES do
    self:move_on()
    in_use[self] = true
    if not self:meets_another() and not self:has_forced_chunk() and self:load() then
      return
    end
    self:clear()
  end
  local message = "no room for an arena: %d places up to %s are in use or not empty"
  errors.raise("script", message, MOST_TRIES, space.words(self.low))
end

---@param floor string a block
function Plot:enclose(floor)
  local low, high = self.low, self.high
  local is_small = #slabs_of(low, high) == 1
  local list = is_small and Plot.fills(low, high, "barrier outline") or {}
  for _, axis in ipairs(is_small and {} or { "x", "y", "z" }) do
    for _, corner in ipairs { low, high } do
      local from, to = tables.merge({}, low), tables.merge({}, high)
      from[axis], to[axis] = corner[axis], corner[axis]
      tables.append(list, Plot.fills(from, to, "barrier"))
    end
  end
  local from = { x = low.x + 1, y = FLOOR_Y, z = low.z + 1 }
  tables.append(list, Plot.fills(from, { x = high.x - 1, y = FLOOR_Y, z = high.z - 1 }, floor))
  self.is_built = true
  commands.run_all(self.side, list)
end

---Leaves the place as it was found. Players who are still there go to the world's spawn.
function Plot:clear()
  local list = {}
  if self.is_built and self.connection ~= self.side.state then
    -- A server that was started again may have forgotten the chunks, or not have loaded them yet.
    commands.try(self.side, self:forceload("add"))
    self:await_survey()
  end
  if self.is_built then
    local kill = "kill " .. self:selector("@e", "type=!player")
    list = { ("execute as %s run teleport @s ~ ~ ~"):format(self:selector("@a")), kill }
    tables.append(list, Plot.fills(self.low, self.high, "air"))
    -- Again, for what the first ones and the blocks have dropped.
    list[#list + 1] = kill
  end
  list[#list + 1] = self.is_forced and self:forceload("remove") or nil
  commands.run_all(self.side, list)
  self.is_built, self.is_forced, in_use[self] = nil, nil, nil
end

return Plot
