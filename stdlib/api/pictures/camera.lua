-- Gets a picture from a side, whichever driver takes it, without putting it into the evidence.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local image = require "mcrun.core.image"
local text = require "mcrun.core.text"
local url = require "mcrun.game.url"

local camera = {}

local PNG_SIGNATURE = "\x89PNG\r\n\x1A\n"

camera.OPTIONS = { side = "string|table", map = "boolean|table" }

---@class MapOptions
---@field x? number its middle; by default where the player is
---@field z? number
---@field y? number the highest blocks that it shows
---@field size? integer blocks along each edge
---@field scale? integer pixels for each block
---@field markers? boolean false leaves players and entities out

local MAP_OPTIONS = {
  x = "number",
  y = "number",
  z = "number",
  size = "number",
  scale = "number",
  markers = "boolean",
}

---@class Shot
---@field png string
---@field rendered boolean true when mcrun drew it

---@param map boolean|MapOptions
---@return string path
local function map_request(map)
  local query = {}
  for name, value in pairs(arguments.options(map ~= true and map or nil, MAP_OPTIONS, "a map")) do
    query[name] = type(value) == "number" and math.floor(value) or tostring(value)
  end
  return url.target("/map", query)
end

---@param side Side
---@param map? boolean|MapOptions
---@return Shot
function camera.take(side, map)
  local path = map and map_request(map) or "/screenshot"
  local answer = calls.send(side, { method = "GET", path = path, keeps_picture = true })
  local data = answer.data
  local png = answer.png or type(data.path) == "string" and files.read(data.path)
  if not png or not text.starts_with(png, PNG_SIGNATURE) then
    errors.raise("script", "%s took no screenshot that can be read here (%s)", side.id, data.path)
  elseif data.loaded == 0 then
    errors.raise("script", "%s has not been sent any of the blocks on that map", side.id)
  end
  return { png = png, rendered = data.rendered == true }
end

---@param shot Shot
---@return Image
function camera.develop(shot)
  local picture, problem = image.decode(shot.png)
  return picture or error(errors.new("script", "the screenshot is no good PNG: " .. problem))
end

return camera
