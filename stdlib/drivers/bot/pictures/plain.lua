-- How a block looks without a model from a pack: its outline, in a pattern that suits its name.
local colors = require "mcrun.drivers.bot.pictures.colors"
local faces = require "mcrun.drivers.bot.pictures.faces"
local pattern = require "mcrun.drivers.bot.pictures.patterns"

local plain = {}

local WHITE = faces.WHITE
local GLOW = 0xFFFFD060
local FLUID_COLORS = { water = 0xB03F6CE0, lava = 0xFFF56E14 }
local HALVES = { upper = "_top", lower = "_bottom" }
local ARMS = { north = 0, west = 90, south = 180, east = 270 }

-- stylua: ignore start

local PATTERNS = {
  "^nether_portal", "swirl",
  "torch$", "torch",
  "^ladder|rail$", "rungs",
  "_bars$|^spawner", "bars",
  "^vine$|^glow_lichen|^sculk_vein|^redstone_wire|petals$|litter$|^wildflowers|^tripwire$", "patches",
  "glass|^ice$", "glass",
  "_leaves$", "leaves",
  "cobble", "cobbles",
  "brick|_tile", "bricks",
  "_log$|_wood$|_hyphae$|crimson_stem$|warped_stem$", "bark",
  "door$|chest$|^barrel|_table$|^glowstone|lantern$|lamp$|shulker", "framed",
  "oak_|spruce_|birch_|jungle_|acacia_|mangrove_|cherry_|bamboo_|crimson_|warped_", "planks",
  "concrete$|terracotta$|^smooth|^polished|quartz|^iron_|^gold_|^diamond_|^snow", "smooth",
  ".", "grain",
}

---What is drawn as two crossing sheets, if it can be walked through.
local PLANTS = {
  "^fire$|_fire$", "flames",
  "^sugar_cane|^kelp|_vines|^tall_|^large_fern|^cobweb", "stalks",
  "grass$|fern$|bush$|sapling$|roots$|sprouts$|fungus$|coral|_fan$|_stem$|propagule$", "blades",
  "^wheat|^carrots|^potatoes|^beetroots|^nether_wart$|_crop$|^pitcher|blossom$", "blades",
}

local GLOWING = { "portal$|lantern$|^glowstone", true }
local GREY = { "_leaves$|^vine$|^lily_pad", true }

---Their textures hold many small parts, and make sense only with their models.
local MADE_OF_PARTS = { "^lantern|^soul_lantern|copper_lantern|chain$|_rod$|candle$|^lever|^bell|_stand$|_pot$", true }

-- stylua: ignore end

---@param name string
---@param block BlockState
---@param pack? TexturePack
---@return Look?
local function plant(name, block, pack)
  local petals = colors.by_name(colors.PETALS, name)
  local kind = block.is_passable and (petals and "flower" or colors.by_name(PLANTS, name))
  if not kind then
    return nil
  end
  local half = HALVES[block.properties.half]
  local own = pack and pack:block_texture(name .. (half or ""))
  if own then
    local is_grey = name:find("^%l*_?grass$") and not name:find("sea") or name:find("fern$")
    return faces.cross(own, is_grey and colors.tint(name, block.properties) or WHITE)
  elseif half then
    local is_stem = half == "_bottom"
    kind, petals = is_stem and "stalks" or petals and kind or "blades", not is_stem and petals
  end
  local color = petals or colors.by_name(colors.BLOCKS, name) or block.side_color
  -- A crop is as tall as it has grown.
  local height = block.properties.age and kind == "blades" and block.boxes[1][5] or 1
  return faces.cross(pattern(kind, name, color), WHITE, height)
end

---@param name string
---@param block BlockState
---@return Image ends, Image sides
local function own_textures(name, block)
  local color = colors.by_name(colors.BLOCKS, name) or block.side_color
  local kind = colors.by_name(PATTERNS, name)
  if name == "redstone_wire" then
    color = colors.tint(name, block.properties)
  elseif block.properties.lit == "false" and name:find("torch$") then
    color = faces.shade(color, 0.4)
  elseif block.properties.lit == "true" and not name:find("torch$") then
    return pattern(kind, name, color), pattern("ore", name, color, GLOW)
  end
  if block.top_color ~= block.side_color then
    return pattern("grain", name, block.top_color), pattern("turf", name, color, block.top_color)
  elseif kind == "bark" then
    local bark = name:find("^stripped") and color or colors.by_name(colors.BARKS, name)
    return pattern("rings", name, color, bark), pattern(kind, name, bark)
  elseif kind == "torch" then
    return pattern("smooth", name, color), pattern(kind, name, color)
  end
  local ore = name:find("_ore$") and colors.by_name(colors.MATERIALS, name)
  local texture = pattern(ore and "ore" or kind, name, color, ore or nil)
  return texture, texture
end

---A pack that only changes textures names them after their blocks, or after what those are cut from.
---@param name string
---@param block BlockState
---@param pack? TexturePack
---@return Image? ends, Image? sides
local function pack_textures(name, block, pack)
  if not pack or colors.by_name(MADE_OF_PARTS, name) then
    return nil
  end
  local base = name:match("^(.*)_stairs$") or name:match("^(.*)_slab$") or name:match("^(.*)_wall$")
  base = base or name:match("^(.*)_fence") or name:match("^(.*)_pane$") or name
  for _, suffix in ipairs { HALVES[block.properties.half] or "_side", "", "s", "_planks", "_block" } do
    local sides = pack:block_texture(base .. suffix)
    if sides then
      return pack:block_texture(base .. "_top") or sides, sides
    end
  end
end

---A fence's outline is a solid wall.
---@param block BlockState
---@param texture Image
---@return Look
local function fence(block, texture)
  local look = faces.add_box({}, { 6 / 16, 0, 6 / 16, 10 / 16, 1, 10 / 16 }, WHITE, texture)
  for _, side in ipairs(faces.SIDES) do
    for height = 6, block.properties[side] == "true" and 12 or 0, 6 do
      local bar = { 7 / 16, height / 16, 0, 9 / 16, (height + 3) / 16, 6 / 16 }
      for _, face in ipairs(faces.add_box({}, bar, WHITE, texture)) do
        faces.turn(face, 2, ARMS[side])
        table.insert(look, face)
      end
    end
  end
  return look
end

---A standing sign's outline is a thick post.
---@param block BlockState
---@param texture Image
---@return Look
local function sign(block, texture)
  local look = faces.add_box({}, { 0.46, 0, 0.46, 0.54, 0.5, 0.54 }, WHITE, texture)
  for _, face in ipairs(faces.add_box(look, { 0, 0.5, 0.46, 1, 1, 0.54 }, WHITE, texture)) do
    faces.turn(face, 2, -22.5 * tonumber(block.properties.rotation))
  end
  return look
end

---A torch's outline is much thicker than the torch.
---@param block BlockState
---@param ends Image
---@param sides Image
---@return Look
local function torch(block, ends, sides)
  local look, facing = {}, block.properties.facing
  for index, side in ipairs(faces.SIDES) do
    local stick = { 7 / 16, 0, 7 / 16, 9 / 16, 10 / 16, 9 / 16 }
    local face = faces.side(stick, side, WHITE, side == "up" and ends or sides)
    if ARMS[facing] then
      face.corner[2], face.corner[3] = face.corner[2] + 0.22, face.corner[3] + 0.5
      faces.turn(face, 1, -22.5, { 0.5, 0.22, 1 })
      faces.turn(face, 2, ARMS[facing])
    end
    look[index], face.glows = face, true
  end
  return look
end

---@param name string
---@param block BlockState
---@param ends Image
---@param sides Image
---@param is_grey boolean whether the textures are a pack's, which leaves greenery to be tinted
---@return Look
local function outline(name, block, ends, sides, is_grey)
  local look, lying = {}, #block.boxes == 1 and name:find("_log$") and block.properties.axis
  for _, box in ipairs(block.boxes) do
    for _, side in ipairs(faces.SIDES) do
      local is_green = colors.by_name(GREY, name) or name == "grass_block" and side == "up"
      local color = is_grey and is_green and colors.tint(name, block.properties) or WHITE
      local face = faces.side(box, side, color, (side == "up" or side == "down") and ends or sides)
      if lying == "x" or lying == "z" then
        faces.turn(face, lying == "x" and 3 or 1, 90)
      end
      face.glows = colors.by_name(GLOWING, name)
      table.insert(look, face)
    end
  end
  return look
end

---@param name string without its namespace
---@param block BlockState
---@param pack? TexturePack
---@return Look
function plain.block(name, block, pack)
  if not block.boxes[1] or name == block.fluid or name == "bubble_column" then
    return {}
  end
  local look = plant(name, block, pack)
  if look then
    return look
  end
  local ends, sides = own_textures(name, block)
  local pack_ends, pack_sides = pack_textures(name, block, pack)
  if name:find("_fence$") then
    return fence(block, pack_sides or sides)
  elseif name:find("_sign$") and block.properties.rotation and not name:find("hanging") then
    return sign(block, sides)
  elseif name:find("torch$") then
    return torch(block, ends, pack_sides or sides)
  end
  return outline(name, block, pack_ends or ends, pack_sides or sides, pack_sides ~= nil)
end

---@param fluid string
---@param pack? TexturePack
---@return Face
function plain.fluid(fluid, pack)
  local own = pack and pack:block_texture(fluid .. "_still")
  local color = own and colors.tint(fluid, {}) or WHITE
  return faces.side(faces.CUBE, "up", color, own or pattern("waves", fluid, FLUID_COLORS[fluid]))
end

return plain
