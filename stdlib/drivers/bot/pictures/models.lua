-- Reads the game's block state files and models. Each function gives nil when the packs lack a
-- part of what is needed, and raises when a file is not of the game's format.
local faces = require "mcrun.drivers.bot.pictures.faces"
local json = require "mcrun.core.json"
local space = require "mcrun.game.space"

local models = {}

local DEEPEST = 32
local UNITS = 16
local NONE = {}

---@class PackModel
---@field elements? table[]
---@field textures table<string, any>

---A model with what it inherits.
---@param pack TexturePack
---@param id string
---@return PackModel
local function resolve(pack, id)
  local model, next_id = { textures = {} }, id
  for _ = 1, DEEPEST do
    -- Before 1.13 a block state left the folder out.
    local document = pack:document("models", next_id)
      or pack:document("models", "block/" .. next_id)
    for name, texture in pairs(document and document.textures or NONE) do
      model.textures[name] = model.textures[name] or texture
    end
    model.elements = model.elements or document and document.elements
    if not (document and document.parent) then
      return model
    end
    next_id = document.parent
  end
  error(("the model %s is its own ancestor"):format(id), 0)
end

---@param pack TexturePack
---@param model PackModel
---@param variable string
---@return Image?
local function texture_of(pack, model, variable)
  for _ = 1, DEEPEST do
    local value = model.textures[variable:match("^#?(.*)")]
    value = json.is_object(value) and value.sprite or value
    if not value or not value:find("^#") then
      return value and pack:texture(value)
    end
    variable = value
  end
end

---@param numbers number[]
---@param into? number[] to append to
---@return number[]
local function in_blocks(numbers, into)
  into = into or {}
  for _, number in ipairs(numbers) do
    into[#into + 1] = number / UNITS
  end
  return into
end

---@param face Face
---@param spec table
local function lay_texture(face, spec)
  if spec.uv then
    local left, top, right, bottom = table.unpack(in_blocks(spec.uv))
    face.uv, face.uv_across, face.uv_down = { left, top }, { right - left, 0 }, { 0, bottom - top }
  end
  for _ = 1, (spec.rotation or 0) // 90 % 4 do
    local corner, across, down = face.uv, face.uv_across, face.uv_down
    ---@cast corner -?
    ---@cast down -?
    face.uv = { corner[1] + down[1], corner[2] + down[2] }
    face.uv_across, face.uv_down = { -down[1], -down[2] }, across
  end
end

---@param face Face
---@param rotation? table an element's
---@param variant table
local function place(face, rotation, variant)
  for axis, name in ipairs(space.AXES) do
    local degrees = rotation and (rotation.axis == name and rotation.angle or rotation[name])
    if rotation and degrees then
      faces.turn(face, axis, degrees, in_blocks(rotation.origin), rotation.rescale)
    end
  end
  for axis, name in ipairs(space.AXES) do
    if variant[name] then
      faces.turn(face, axis, -variant[name])
    end
  end
  if variant.uvlock and (variant.x or variant.y or variant.z) then
    faces.lock_texture(face)
  end
end

---@param look Look
---@param pack TexturePack
---@param variant table
---@param tint integer
---@return boolean is_whole
local function add_model(look, pack, variant, tint)
  local model = resolve(pack, variant.model)
  for _, element in ipairs(model.elements or NONE) do
    local box = in_blocks(element.to, in_blocks(element.from))
    for _, side in ipairs(faces.SIDES) do
      local spec = element.faces[side]
      if spec then
        local color = (spec.tintindex or -1) >= 0 and tint or faces.WHITE
        local face = faces.side(box, side, color, texture_of(pack, model, spec.texture))
        if not face.texture then
          return false
        end
        face.glows = element.shade == false
        lay_texture(face, spec)
        place(face, element.rotation, variant)
        table.insert(look, face)
      end
    end
  end
  return model.elements ~= nil
end

---@param condition table a part's "when"
---@param properties table<string, string>
---@return boolean
local function holds(condition, properties)
  for name, wanted in pairs(condition) do
    local is_met = name == "AND"
    if name == "AND" or name == "OR" then
      for _, inner in ipairs(wanted) do
        if holds(inner, properties) == (name == "OR") then
          is_met = name == "OR"
        end
      end
    else
      local negation, choices = tostring(wanted):match("^(!?)(.*)")
      local is_listed = ("|" .. choices .. "|"):find(
        "|" .. (properties[name] or "") .. "|",
        1,
        true
      )
      is_met = (is_listed ~= nil) == (negation == "")
    end
    if not is_met then
      return false
    end
  end
  return true
end

---@param states table a block state file
---@param properties table<string, string>
---@return table[] choices each a variant, or a list of them from which the game picks at random
local function choose(states, properties)
  local chosen = {}
  for _, key in ipairs(json.keys(states.variants or NONE)) do
    local condition = {}
    for name, value in key:gmatch("([^,=]+)=([^,]*)") do
      condition[name] = value
    end
    if holds(condition, properties) then
      return { states.variants[key] }
    end
  end
  for _, part in ipairs(states.multipart or NONE) do
    chosen[#chosen + 1] = holds(part.when or NONE, properties) and part.apply or nil
  end
  return chosen
end

---@param pack TexturePack
---@param name string
---@param properties table<string, string>
---@param tint integer
---@return Look?
function models.block(pack, name, properties, tint)
  local look = {}
  for _, choice in ipairs(choose(pack:document("blockstates", name) or NONE, properties)) do
    if not add_model(look, pack, choice[1] or choice, tint) then
      return nil
    end
  end
  return look[1] and look
end

---From 1.21.4 an item's file chooses among models. This takes the one for an item at rest.
---@param choice? table
---@return string? id
local function resting_model(choice)
  if not choice or type(choice.model) == "string" then
    return choice and choice.model
  end
  local first = choice.models and choice.models[1]
  return resting_model(choice.model or choice.fallback or choice.on_false or first)
end

---@param pack TexturePack
---@param name string
---@param tint integer
---@return Image[]? layers of a flat item
---@return Look? look of a solid one
function models.item(pack, name, tint)
  local id = resting_model(pack:document("items", name)) or ("item/" .. name)
  local look = {}
  if add_model(look, pack, { model = id }, tint) then
    return nil, look
  end
  local model, layers = resolve(pack, id), {}
  for index = 0, 4 do
    layers[#layers + 1] = texture_of(pack, model, "layer" .. index)
  end
  layers[1] = layers[1] or pack:texture("item/" .. name) or pack:texture("items/" .. name)
  return layers[1] and layers
end

return models
