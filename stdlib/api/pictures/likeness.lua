-- What an author means by "the same picture".
local arguments = require "mcrun.core.arguments"
local camera = require "mcrun.api.pictures.camera"
local errors = require "mcrun.core.errors"
local image = require "mcrun.core.image"
local inspect = require "mcrun.core.inspect"
local tables = require "mcrun.core.tables"

local likeness = {}

---A rendering has no noise to allow for.
local THRESHOLDS = { [true] = 0.01, [false] = 0.1 }
local AREA_FIELDS = { "x", "y", "width", "height" }
local OPTIONS = { threshold = "number", max_pixels = "number", region = "table", mask = "table" }
local LARGEST = 1 << 24

---@class LikenessOptions
---@field side? string|SideHandle
---@field map? boolean|MapOptions
---@field threshold? number how far two colours may be apart and still be alike, from 0 to below 1
---@field max_pixels? integer how many pixels may differ
---@field region? integer[] the part to compare, as {x, y, width, height}
---@field mask? integer[][] parts to leave out

---The options that `caller` takes: these, and its own.
---@generic T
---@param options? T
---@param own table<string, string>
---@param caller string
---@return T
function likeness.options(options, own, caller)
  local kinds = tables.merge({}, camera.OPTIONS, OPTIONS, own)
  local given = arguments.options(options, kinds, caller) --[[@as LikenessOptions]]
  if given.threshold and not (given.threshold >= 0 and given.threshold < 1) then
    arguments.refuse(given.threshold, "number from 0 to below 1", caller .. "'s option 'threshold'")
  elseif given.max_pixels and (math.tointeger(given.max_pixels) or -1) < 0 then
    arguments.refuse(given.max_pixels, "count of pixels", caller .. "'s option 'max_pixels'")
  end
  return given
end

---@param area Area
---@return string
function likeness.area_text(area)
  return ("{%d, %d, %d, %d}"):format(area.x, area.y, area.width, area.height)
end

---The part of what the author wrote that lies within the picture.
---@param given any
---@param what string
---@param picture Image
---@return Area
local function area_of(given, what, picture)
  local area, width, height = {}, picture:size()
  for index, name in ipairs(AREA_FIELDS) do
    local number = type(given) == "table" and (given[index] or given[name])
    area[name] = type(number) == "number" and math.tointeger(number) or -1
    if area[name] < (index > 2 and 1 or 0) or area[name] > LARGEST then
      arguments.refuse(given, "rectangle of pixels, as {x, y, width, height}", what)
    end
  end
  if area.x >= width or area.y >= height then
    errors.raise(
      "misuse",
      "%s %s is outside the %dx%d picture",
      what,
      inspect(given),
      width,
      height
    )
  end
  area.width, area.height =
    math.min(area.width, width - area.x), math.min(area.height, height - area.y)
  return area
end

---@param options LikenessOptions
---@param picture Image
---@param rendered boolean
---@return Comparison
local function comparison(options, picture, rendered)
  local masks, listed = {}, options.mask or {}
  local is_one = next(listed) and type(listed[1]) ~= "table"
  for index, mask in ipairs(is_one and { listed } or listed) do
    masks[index] = area_of(mask, "the mask", picture)
  end
  return {
    threshold = options.threshold or THRESHOLDS[rendered],
    forgives_edges = not rendered,
    region = area_of(options.region or { 0, 0, picture:size() }, "the region", picture),
    masks = masks,
  }
end

---Says how two pictures differ, if they do. Refuses options under which they never could.
---@param expected Image
---@param actual Image
---@param options LikenessOptions
---@param rendered boolean
---@param sketch? Image gets a picture of the difference
---@return string? difference
function likeness.difference(expected, actual, options, rendered, sketch)
  local width, height = actual:size()
  local old_width, old_height = expected:size()
  if width ~= old_width or height ~= old_height then
    return ("its size is %dx%d, not %dx%d"):format(width, height, old_width, old_height)
  end
  local how, allowed = comparison(options, actual, rendered), options.max_pixels or 0
  how.sketch = sketch
  local found = image.compare(expected, actual, how)
  if found.compared == 0 then
    errors.raise("misuse", "the mask leaves nothing to compare")
  elseif found.compared <= allowed then
    errors.raise("misuse", "max_pixels lets all %d compared pixels differ", found.compared)
  elseif found.differing > allowed then
    local place = likeness.area_text(found.bounds)
    return ("%d of %d pixels differ, within %s"):format(found.differing, found.compared, place)
  end
end

return likeness
