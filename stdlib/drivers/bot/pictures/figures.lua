-- Entities as figures of a few boxes. The game keeps their real models in its code, not in packs.
local colors = require "mcrun.drivers.bot.pictures.colors"
local entities = require "mcrun.drivers.bot.senses.entities"
local faces = require "mcrun.drivers.bot.pictures.faces"
local render = require "mcrun.host.render"
local space = require "mcrun.game.space"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local figures = {}

local MOST_FIGURES = 256
local LONGEST_LABEL = 60
local LABEL_DISTANCE = 48
local INVISIBLE = 0x20
local EYES = 0xFF20202A
local SHIRTS = { 0xFF2AA8B0, 0xFFD8503C, 0xFF58A83C, 0xFFE0A830, 0xFF8C58C8, 0xFF3C78D8 }

-- stylua: ignore start

---Boxes in hundredths of the entity's height, each with which of its colours it has (4: eyes, 5: hair).
---Those that are "paired" are mirrored from left to right.
local BUILDS = {
  upright = {
    { -12, 75, -12, 12, 100, 12, 1 },
    { -12.5, 93, -12.5, 12.5, 100.5, 12.5, 5 },
    { -12, 38, -6, 12, 75, 6, 2 },
    { 13, 60, -6, 24, 75, 6, 2, paired = true },
    { 13, 38, -6, 24, 60, 6, 1, paired = true },
    { 0.5, 0, -6, 12, 38, 6, 3, paired = true },
    { 4, 84, 11, 9, 88, 12.5, 4, paired = true },
  },
  armless = {
    { -15, 70, -15, 15, 100, 15, 1 },
    { -14, 22, -8, 14, 70, 8, 2 },
    { 0.5, 0, 8, 15, 22, 22, 3, paired = true },
    { 0.5, 0, -22, 15, 22, -8, 3, paired = true },
    { 4, 85, 14, 11, 92, 15.5, 4, paired = true },
    { -5, 73, 14, 5, 85, 15.5, 4 },
  },
  four_legged = {
    { -26, 40, -45, 26, 88, 36, 2 },
    { -19, 62, 36, 19, 100, 66, 1 },
    { -10, 64, 66, 10, 76, 70, 3 },
    { 8, 0, 16, 25, 40, 33, 3, paired = true },
    { 8, 0, -43, 25, 40, -26, 3, paired = true },
    { 9, 82, 65, 16, 88, 66.5, 4, paired = true },
  },
  bird = {
    { -24, 28, -32, 24, 70, 24, 2 },
    { -14, 58, 16, 14, 100, 38, 1 },
    { -12, 72, 38, 12, 83, 52, 3 },
    { 7, 0, -4, 13, 28, 2, 3, paired = true },
    { 7, 86, 37, 14, 93, 38.5, 4, paired = true },
  },
}

local KINDS = {
  "zombie_horse|skeleton_horse|nautilus", { "four_legged", 0xFF7C9C6C },
  "zombi|drowned|husk|giant", { "upright", 0xFF5C9048, 0xFF2AA0A8, 0xFF44408C },
  "wither_skeleton|enderman|warden", { "upright", 0xFF34303C },
  "skeleton|stray|bogged|_golem", { "upright", 0xFFD4D0C8 },
  "villager|trader|witch", { "upright", 0xFFC49470, 0xFF7C5840, 0xFF5C4030 },
  "illager|vindicator|evoker|illusioner", { "upright", 0xFF98A0A0, 0xFF54404C, 0xFF34444C },
  "piglin", { "upright", 0xFFE8A088, 0xFF7C5030, 0xFF543820 },
  "armor_stand|mannequin", { "upright", 0xFFB08E58 },
  "creeper", { "armless", 0xFF58B848 },
  "^pig$|oglin", { "four_legged", 0xFFF0A8A4 },
  "^cow$|horse|donkey|mule", { "four_legged", 0xFF6C4C34, 0xFF6C4C34, 0xFFD8CCC0 },
  "mooshroom|fox", { "four_legged", 0xFFC85030 },
  "sheep|goat|bear|wolf|panda", { "four_legged", 0xFFDCC8B4, 0xFFF0F0EC, 0xFFBCA894 },
  "^cat$|ocelot|llama|camel|rabbit", { "four_legged", 0xFFD8B878 },
  "chicken|parrot", { "bird", 0xFFF8F8F4, 0xFFECECE8, 0xFFE8A838 },
  "slime", { "box", 0xFF74C060 },
  "tnt|magma_cube|fireball", { "box", 0xFFD04828 },
  "boat|raft|item_frame|painting", { "box", 0xFFA07C48 },
  "spider|^bat$|dragon|^wither$", { "box", 0xFF3C3430 },
  "experience", { "box", 0xFFC8F040 },
  "marker|interaction|_display$|area_effect|lightning", { "none" },
  ".", { "box", 0xFF9098A4 },
}

-- stylua: ignore end

---@type table<string, Model>
local made = {}

---@param build table[]
---@param paints integer[]
---@return Look
local function assemble(build, paints)
  local look = {}
  for _, part in ipairs(build) do
    local box = {}
    for index = 1, 6 do
      box[index] = part[index] / 100
    end
    faces.add_box(look, box, paints[part[7]])
    if part.paired then
      faces.add_box(look, { -box[4], box[2], box[3], -box[1], box[5], box[6] }, paints[part[7]])
    end
  end
  return look
end

---A player's shirt follows from the name, so that two can be told apart.
---@param name string
---@return table
local function player_kind(name)
  local sum = 0
  for _, byte in ipairs { name:byte(1, LONGEST_LABEL) } do
    sum = sum + byte
  end
  return { "upright", 0xFFDCA884, SHIRTS[sum % #SHIRTS + 1], 0xFF443858 }
end

---@param entity SeenEntity
---@return Model model one block high
local function body_of(entity)
  local kind = entity.name == "player" and player_kind(entity.note.player)
    or colors.by_name(KINDS, entity.name or "unknown")
  local key = ("%s %s"):format(entity.name, kind[3])
  if not made[key] then
    local skin = kind[2] or 0
    local paints = { skin, kind[3] or skin, kind[4] or faces.shade(skin, 0.85), EYES }
    paints[5] = faces.shade(skin, entity.name == "player" and 0.35 or 0.8)
    local half = entity.kind.height > 0 and 50 * entity.kind.width / entity.kind.height or 50
    local box = { { -half, 0, -half, half, 100, half, 1 } }
    made[key] =
      render.new_model(assemble(BUILDS[kind[1]] or kind[1] == "box" and box or {}, paints))
  end
  return made[key]
end

---@param item ItemLook
---@param id string
---@return Model
local function dropped(item, id)
  if not item.model then
    local source = item.look
      or item.layers and faces.cross(item.layers[1], faces.WHITE)
      or faces.add_box({}, faces.CUBE, colors.by_name(colors.MATERIALS, id) or 0xFFB8B0A0)
    local look = {}
    for index, face in ipairs(source) do
      local corner = { face.corner[1] - 0.5, face.corner[2] + 0.3, face.corner[3] - 0.5 }
      look[index] = setmetatable({ corner = corner }, { __index = face })
    end
    item.model = render.new_model(look)
  end
  return item.model
end

---@param entity SeenEntity
---@param metadata table
---@return string?
local function label_of(entity, metadata)
  local label = entity.name == "player" and entity.note.player
    or entity.name == "text_display" and metadata.text
    or metadata.custom_name_visible and metadata.custom_name
  local words = type(label) == "string" and label:find("%S") and wire.plain(label)
  return words and text.shorten(words, LONGEST_LABEL) or nil
end

---The entities within a distance, the farthest first.
---@param player HostBot
---@param radius number
---@return {entity: SeenEntity, distance: number}[]
function figures.nearby(player, radius)
  local feet, found = player:state().position, {}
  for _, id in ipairs(player:entity_ids()) do
    local entity = entities.find(player, id)
    local at = entity and entity.position or feet
    local distance = space.distance(feet, at)
    if entity and not entity.note.is_own and distance <= radius then
      found[#found + 1] = { entity = entity, distance = distance }
    end
  end
  table.sort(found, function(a, b)
    return a.distance > b.distance or a.distance == b.distance and a.entity.id < b.entity.id
  end)
  return table.move(found, math.max(#found - MOST_FIGURES + 1, 1), #found, 1, {})
end

---@param number number
---@param most number
---@return number
local function bounded(number, most)
  return number >= 0 and math.min(number, most) or 0
end

---@param player HostBot
---@param wardrobe Wardrobe
---@param radius number
---@return Figure[]
function figures.in_view(player, wardrobe, radius)
  local list, nothing = {}, render.new_model {}
  for index, seen in ipairs(figures.nearby(player, radius)) do
    local entity, at = seen.entity, seen.entity.position
    local metadata = entity.note.unreadable and {} or entities.metadata(player, entity)
    local height = entity.name and bounded(select(2, entities.size(entity, metadata)), 64) or 1
    local stack = entity.name == "item" and metadata.item
    local is_invisible = (math.tointeger(metadata.shared_flags) or 0) & INVISIBLE ~= 0
    local has_label = seen.distance < LABEL_DISTANCE
      and not (is_invisible and entity.name == "player")
    list[index] = {
      model = is_invisible and nothing
        or stack and stack.id and dropped(wardrobe:item(player, stack.id), stack.id)
        or body_of(entity),
      x = at.x,
      y = at.y,
      z = at.z,
      -- The server turns a dropped item at random.
      yaw = stack and 30 or bounded((entity.note.yaw or 0) % 360, 360),
      scale = height,
      label = has_label and label_of(entity, metadata) or nil,
      label_height = height + 0.2,
    }
  end
  return list
end

return figures
