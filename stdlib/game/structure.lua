-- A structure file, and the commands that build it.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local vanilla = require "mcrun.host.vanilla"

---@class StructureBlock
---@field x integer
---@field y integer
---@field z integer
---@field state string as commands write it
---@field nbt? table<string, string> SNBT by name

---@class StructureEntity
---@field type string
---@field pos number[]
---@field cell number[] the block that it hangs in
---@field nbt table<string, string> SNBT by name

---@class Structure
---@field size integer[]
---@field data_version? integer
---@field blocks StructureBlock[] without the air, from the bottom up and row by row
---@field entities StructureEntity[]
local Structure = {}
Structure.__index = Structure

local NAME = "^[%w_.:/-]+$"
local AIR = "minecraft:air"

---@param condition any
---@param problem string
---@return any condition
local function need(condition, problem)
  return condition or error(errors.new("misuse", problem))
end

---@param value any
---@param what string
---@return any[]
local function list_of(value, what)
  return need(json.is_array(value) and value, what .. " is not a list")
end

---@param value any
---@param what string
---@param fits fun(number: number, axis: integer): any
---@return number[]
local function triple(value, what, fits)
  for axis = 1, 3 do
    local number = list_of(value, what)[axis]
    need(type(number) == "number" and fits(number, axis), what .. " is out of range")
  end
  return value
end

---@param value any
---@return string
local function name_of(value)
  return need(type(value) == "string" and value:match(NAME), "it has a name that no command takes")
end

---@param entry any of the palette
---@return string
local function state_of(entry)
  local name = name_of(need(json.is_object(entry) and entry, "its palette is damaged").Name)
  local properties, written = json.is_object(entry.Properties) and entry.Properties or {}, {}
  for index, key in ipairs(text.sorted_keys(properties)) do
    written[index] = name_of(key) .. "=" .. name_of(properties[key])
  end
  return written[1] and ("%s[%s]"):format(name, table.concat(written, ",")) or name
end

---@param root table
---@param size integer[]
---@return StructureBlock[]
local function blocks_of(root, size)
  -- Of several palettes, as shipwrecks have, the game would pick one by chance.
  local palette = root.palette or json.is_array(root.palettes) and root.palettes[1]
  local states, by_place, places = {}, {}, {}
  for index, entry in ipairs(list_of(palette, "its palette")) do
    states[index - 1] = state_of(entry)
  end
  local function is_inside(number, axis)
    return math.type(number) == "integer" and number >= 0 and number < size[axis]
  end
  for _, block in ipairs(list_of(root.blocks, "'blocks'")) do
    local state = need(json.is_object(block) and states[block.state], "a block has no state")
    if state ~= AIR then
      local x, y, z = table.unpack(triple(block.pos, "a block's position", is_inside))
      local place = (y * size[3] + z) * size[1] + x
      places[#places + 1] = not by_place[place] and place or nil
      by_place[place] =
        { x = x, y = y, z = z, state = state, nbt = json.is_object(block.nbt) and block.nbt or nil }
    end
  end
  table.sort(places)
  for index, place in ipairs(places) do
    places[index] = by_place[place]
  end
  return places
end

---@param root table
---@param size integer[]
---@return StructureEntity[]
local function entities_of(root, size)
  local function is_near(number, axis)
    return number >= -1 and number <= size[axis] + 1
  end
  local entities = {}
  for index, entity in ipairs(root.entities and list_of(root.entities, "'entities'") or {}) do
    need(json.is_object(entity) and json.is_object(entity.nbt), "an entity has no data")
    entities[index] = {
      type = name_of(vanilla.parse_snbt(entity.nbt.id or "")),
      pos = triple(entity.pos, "an entity's position", is_near),
      cell = triple(entity.blockPos or entity.pos, "an entity's block", is_near),
      nbt = entity.nbt,
    }
  end
  return entities
end

---@param bytes string
---@return Structure
function Structure.parse(bytes)
  local root = need(vanilla.read_structure(bytes))
  local size = triple(root.size, "its size", function(number)
    return math.type(number) == "integer" and number >= 0 and number < 1 << 20
  end)
  return setmetatable({
    size = size,
    data_version = math.tointeger(root.DataVersion),
    blocks = blocks_of(root, size),
    entities = entities_of(root, size),
  }, Structure)
end

---@param path string
---@return Structure
function Structure.read(path)
  local bytes, problem = files.read(path)
  if not bytes then
    errors.raise("misuse", "cannot read the structure %s", problem or path)
  end
  local is_read, result = xpcall(Structure.parse, errors.catch, bytes)
  if is_read then
    return result
  end
  local failure = result --[[@as Failure]]
  if failure.kind == "misuse" then
    failure.message = ("%s is not what a structure block saves: %s"):format(path, failure.message)
  end
  error(failure)
end

---@param character string
---@return string
local function escaped(character)
  return character:find("%c") and ("\\x%02x"):format(character:byte()) or "\\" .. character
end

---@param members table<string, string>
---@param changes table<string, string|false>
---@return string snbt
local function compound(members, changes)
  local all, written = tables.merge({}, members, changes), {}
  for _, name in ipairs(text.sorted_keys(all)) do
    local key = name:find("^[%w_]+$") and name or ('"%s"'):format(name:gsub('[%c"\\]', escaped))
    written[#written + 1] = all[name] and key .. ":" .. all[name] or nil
  end
  return "{" .. table.concat(written, ",") .. "}"
end

---@class StructurePatch: StructureBlock
---@field last_x integer
---@field last_z integer

---Joins equal neighbours into rows, and equal rows into rectangles.
---@param blocks StructureBlock[]
---@return StructurePatch[]
local function patches_of(blocks)
  local rows, patches, growing = {}, {}, {}
  for _, block in ipairs(blocks) do
    local row = rows[#rows]
    local is_next = row and row.last_x + 1 == block.x and row.y == block.y and row.z == block.z
    if is_next and row.state == block.state and not row.nbt and not block.nbt then
      row.last_x = block.x
    else
      rows[#rows + 1] = tables.merge({ last_x = block.x, last_z = block.z }, block)
    end
  end
  for _, row in ipairs(rows) do
    local key = ("%d %d %d %s"):format(row.x, row.last_x, row.y, row.state)
    local patch = not row.nbt and growing[key]
    if patch and patch.last_z + 1 == row.z then
      patch.last_z = row.z
    else
      patches[#patches + 1], growing[key] = row, not row.nbt and row or nil
    end
  end
  return patches
end

---@param entity StructureEntity
---@param origin Point
---@return string command
local function summons(entity, origin)
  local nbt, cell, pos = entity.nbt, entity.cell, entity.pos
  local x, y, z = origin.x + cell[1] // 1, origin.y + cell[2] // 1, origin.z + cell[3] // 1
  local data = compound(nbt, {
    id = false,
    Pos = false,
    UUID = false,
    UUIDLeast = false,
    UUIDMost = false,
    -- Frames and paintings say again where they hang.
    TileX = nbt.TileX and ("%d"):format(x),
    TileY = nbt.TileY and ("%d"):format(y),
    TileZ = nbt.TileZ and ("%d"):format(z),
    block_pos = nbt.block_pos and ("[I;%d,%d,%d]"):format(x, y, z),
  })
  local command = "summon %s %.6f %.6f %.6f %s"
  return command:format(entity.type, origin.x + pos[1], origin.y + pos[2], origin.z + pos[3], data)
end

---@param origin Point
---@param mode string "" or " strict"
---@return string[] commands
function Structure:commands(origin, mode)
  local list = {}
  for index, patch in ipairs(patches_of(self.blocks)) do
    local y = origin.y + patch.y
    local from = ("%d %d %d"):format(origin.x + patch.x, y, origin.z + patch.z)
    local to = ("%d %d %d"):format(origin.x + patch.last_x, y, origin.z + patch.last_z)
    local data = patch.nbt and compound(patch.nbt, { id = false, x = false, y = false, z = false })
    list[index] = from == to and ("setblock %s %s%s%s"):format(from, patch.state, data or "", mode)
      or ("fill %s %s %s%s"):format(from, to, patch.state, mode)
  end
  for _, entity in ipairs(self.entities) do
    list[#list + 1] = summons(entity, origin)
  end
  return list
end

return Structure
