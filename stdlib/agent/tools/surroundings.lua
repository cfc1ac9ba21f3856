-- What a player knows of itself and of its surroundings, in few words.
local space = require "mcrun.game.space"
local text = require "mcrun.core.text"

local surroundings = {}

local RADIUS = 24
local MOST_KINDS, MOST_ENTITIES = 16, 8
local LONGEST_NAME = 40

---@param id string
---@return string
function surroundings.short(id)
  return (id:gsub("^minecraft:", ""))
end

---@param parts string[]
---@return string
local function listing(parts)
  return parts[1] and table.concat(parts, ", ") or "nothing"
end

---A name that someone else chose, which must not pass for a line of ours.
---@param name string
---@return string
local function quoted(name)
  return (' "%s"'):format((text.shorten(name, LONGEST_NAME):gsub('[%c"]', " ")))
end

---@param stacks {id: string, count: integer, customName?: string}[]
---@return string
function surroundings.stacks(stacks)
  local counts, parts = {}, {}
  for _, stack in ipairs(stacks) do
    local name = surroundings.short(stack.id)
      .. (stack.customName and quoted(stack.customName) or "")
    counts[name] = (counts[name] or 0) + stack.count
  end
  for index, name in ipairs(text.sorted_keys(counts)) do
    parts[index] = ("%d %s"):format(counts[name], name)
  end
  return listing(parts)
end

---@param player Player
---@return string
local function entities(player)
  local parts = {}
  for index, entity in ipairs { table.unpack(player:entities { radius = RADIUS }, 1, MOST_ENTITIES) } do
    local name, item = rawget(entity, "name"), rawget(entity, "item")
    local detail = name and quoted(name) or item and (" (%s)"):format(surroundings.stacks { item })
    local kind = surroundings.short(entity.type)
    parts[index] = ("%s%s at %s"):format(kind, detail or "", space.words(entity.position))
  end
  return listing(parts)
end

---@param player Player
---@return string
local function blocks(player)
  local parts = {}
  for index, block in ipairs(player:find_blocks(nil, { radius = RADIUS, limit = MOST_KINDS })) do
    parts[index] = ("%s at %s"):format(surroundings.short(block.name), space.words(block))
  end
  return listing(parts)
end

---@param player Player
---@return string
function surroundings.describe(player)
  local feet, vitals = player:position(), player:vitals()
  local lines = {
    ("You are at %.1f %.1f %.1f in %s. Health %s, food %s%s."):format(
      feet.x,
      feet.y,
      feet.z,
      surroundings.short(player:dimension()),
      vitals.health and math.ceil(vitals.health) or "unknown",
      vitals.food or "unknown",
      vitals.dead and "; you are dead" or ""
    ),
    "In hand: " .. surroundings.stacks { player:held() },
    "Inventory: " .. surroundings.stacks(player:inventory()),
    "Nearest blocks: " .. blocks(player),
    "Entities: " .. entities(player),
  }
  if player:has_window() then
    local window = player:window()
    lines[#lines + 1] = ("Open window%s: %s"):format(
      quoted(window.title),
      surroundings.stacks(window:items())
    )
  end
  return table.concat(lines, "\n")
end

return surroundings
