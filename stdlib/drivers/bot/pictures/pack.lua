-- The files of the user's client jars and resource packs, the first of which wins.
local archive = require "mcrun.core.archive"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local image = require "mcrun.core.image"
local json = require "mcrun.core.json"

local WIDEST_TEXTURE = 4096
local USED = { blockstates = true, items = true, models = true, textures = true }
local UNUSED_TEXTURES = { entity = true, environment = true, font = true, gui = true }

---@class TexturePack
---@field private sources {path: string, read: fun(name: string): string?}[]
---@field private documents table<string, table|false>
---@field private textures table<string, Image|false>
local Pack = {}
Pack.__index = Pack

---@param place string
---@param problem? string
---@return any # nothing: it raises
local function refuse(place, problem)
  errors.raise("environment", "--textures: cannot use %s: %s", place, problem)
end

local NO_ASSETS = "it has no folder 'assets' at its top, as a client jar or a resource pack has"

---@param path string
---@return fun(name: string): string?
local function open_archive(path)
  local names, problem = archive.names(path)
  local wanted = {}
  for _, name in ipairs(names or refuse(path, problem)) do
    local kind, folder = name:match("^assets/[^/]+/([^/]+)/([^/]+)")
    if USED[kind] and not (kind == "textures" and UNUSED_TEXTURES[folder]) then
      wanted[#wanted + 1] = name
    end
  end
  local loaded, trouble = archive.load(path, wanted[1] and wanted or refuse(path, NO_ASSETS))
  local contents = (loaded or refuse(path, trouble)).contents
  return function(name)
    return contents[name]
  end
end

---@param path string
---@return fun(name: string): string?
local function open_folder(path)
  if files.kind(files.join(path, "assets")) ~= "folder" then
    refuse(path, NO_ASSETS)
  end
  return function(name)
    local file = files.join(path, name)
    return files.kind(file) == "file" and files.read(file) or nil
  end
end

---@param paths string[]
---@return TexturePack
function Pack.open(paths)
  local self = setmetatable({ sources = {}, documents = {}, textures = {} }, Pack)
  for index, path in ipairs(paths) do
    local open = files.kind(path) == "folder" and open_folder or open_archive
    self.sources[index] = { path = path, read = open(path) }
  end
  return self
end

---@private
---@param folder string
---@param id string as in "minecraft:block/stone"
---@param extension string
---@return string? bytes, string place
function Pack:find(folder, id, extension)
  local namespace, path = id:match("^([^:/]+):(.*)$")
  local name = ("assets/%s/%s/%s%s"):format(namespace or "minecraft", folder, path or id, extension)
  for _, source in ipairs(name:find("..", 1, true) and {} or self.sources) do
    local bytes = source.read(name)
    if bytes then
      return bytes, ("%s in %s"):format(name, source.path)
    end
  end
  return nil, name
end

---@param folder string
---@param id string
---@param extension? string
---@return table?
function Pack:document(folder, id, extension)
  local key = folder .. "/" .. id
  if self.documents[key] == nil then
    local bytes, place = self:find(folder, id, extension or ".json")
    local document = false
    if bytes then
      local is_read, outcome = pcall(json.read_as_written, bytes:gsub("^\u{FEFF}", ""), "line")
      document = json.is_object(outcome) and is_read and outcome
        or refuse(place, is_read and "it is not a JSON object" or tostring(outcome))
    end
    self.documents[key] = document
  end
  return self.documents[key] or nil
end

---Of an animated strip, the frame that comes first, so that time does not change a picture.
---@private
---@param id string
---@param strip Image
---@return Image
function Pack:first_frame(id, strip)
  local animation = (self:document("textures", id, ".png.mcmeta") or {}).animation
  if not json.is_object(animation) then
    return strip
  end
  local width, height = strip:size()
  local square = not (animation.width or animation.height) and math.min(width, height)
  local across = math.tointeger(animation.width) or square or width
  local down = math.tointeger(animation.height) or square or height
  local first = type(animation.frames) == "table" and animation.frames[1] or 0
  local index = math.tointeger(type(first) == "table" and first.index or first) or -1
  if across < 1 or down < 1 or index < 0 or index >= (width // across) * (height // down) then
    refuse(select(2, self:find("textures", id, ".png.mcmeta")), "its frames do not fit the picture")
  end
  local columns = width // across
  return strip:crop {
    x = index % columns * across,
    y = index // columns * down,
    width = across,
    height = down,
  }
end

---@param id string
---@return Image?
function Pack:texture(id)
  if self.textures[id] == nil then
    local bytes, place = self:find("textures", id, ".png")
    local texture
    if bytes then
      local decoded, problem = image.decode(bytes)
      texture = self:first_frame(id, decoded or refuse(place, "it is no good PNG: " .. problem))
      if math.max(texture:size()) > WIDEST_TEXTURE then
        refuse(place, ("it is more than %d pixels wide or high"):format(WIDEST_TEXTURE))
      end
    end
    self.textures[id] = texture or false
  end
  return self.textures[id] or nil
end

---@param name string
---@return Image?
function Pack:block_texture(name)
  return self:texture("block/" .. name) or self:texture("blocks/" .. name)
end

return Pack
