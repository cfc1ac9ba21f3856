-- The ledger's file. MCModsDevBridge reads and writes the same one.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local schema = require "mcrun.core.schema"
local text = require "mcrun.core.text"

local manifest = { PATH = "config/mcdev-mods.manifest.json" }

local TOOL = "mcdev-mods"
---Where `files.replace` writes first.
local DRAFT = manifest.PATH .. ".new"

---@class LedgerEntry
---@field path string relative to the game's folder
---@field sha256 string
---@field bytes? integer
---@field addedAt? string
---@field source? string
---@field replaced? boolean
---@field displaced? {path: string, sha256: string}[] the jars that were set aside for it
---@field lent? boolean it is there for one run

---@class Manifest
---@field files LedgerEntry[] oldest first
---@field createdFolders string[] that go when the last entry does

---Whoever can edit the file must not be able to have anything else deleted.
---@type Rule
function manifest.jar_path(value, place)
  local path = schema.string(value, place):gsub("\\", "/")
  local shelf, name = path:match("^(%l+)/([^/%c]+)$")
  local is_shelf = shelf == "mods" or shelf == "plugins"
  if not is_shelf or name:lower():sub(-4) ~= ".jar" or not utf8.len(name) then
    schema.mismatch(value, place, "a jar directly in mods/ or plugins/")
  end
  return path
end

---@type Rule
local function sha256(value, place)
  local hex = schema.string(value, place):lower()
  return #hex == 64 and not hex:find("%X") and hex or schema.mismatch(value, place, "a SHA-256")
end

---@param rules table<string, Rule> besides the path and the digest
---@return Rule
local function jar_record(rules)
  rules.path, rules.sha256 = manifest.jar_path, sha256
  local object = schema.object(rules)
  return function(value, place)
    local record = object(value, place)
    if not record.path or not record.sha256 then
      schema.refuse(place, "'path' and 'sha256' are both needed")
    end
    return record
  end
end

local manifest_rule = schema.object {
  tool = schema.choice(TOOL),
  target = schema.anything,
  updatedAt = schema.anything,
  createdFolders = schema.list(schema.choice("mods", "plugins", "config")),
  files = schema.list_or_one(jar_record {
    bytes = schema.number(0, math.huge, true),
    addedAt = schema.string,
    source = schema.string,
    replaced = schema.boolean,
    displaced = schema.list(jar_record {}),
    lent = schema.boolean,
  }),
}

---Also true when all that there is was left by a write that was killed.
---@param folder string
---@return boolean
function manifest.exists(folder)
  return (files.kind(files.join(folder, manifest.PATH)) or files.kind(files.join(folder, DRAFT)))
    ~= nil
end

---@param folder string
function manifest.discard_draft(folder)
  os.remove(files.join(folder, DRAFT))
end

---@param folder string
---@return Manifest
function manifest.read(folder)
  local path = files.join(folder, manifest.PATH)
  local source = files.kind(path) and files.read_text(path) or ""
  local found = source:find("%S") and manifest_rule(json.read_as_written(source, path), path) or {}
  return { files = found.files or {}, createdFolders = found.createdFolders or {} }
end

---Replaces the file in one step. Without entries there is no file.
---@param folder string
---@param content Manifest
function manifest.write(folder, content)
  local path = files.join(folder, manifest.PATH)
  if not content.files[1] then
    errors.need("remove " .. path, not files.kind(path) or os.remove(path), "it is protected")
    for _, name in ipairs(content.createdFolders) do
      -- This fails, as it should, on a folder that something else has come to use.
      os.remove(files.join(folder, name) .. "/")
    end
    content.createdFolders = {}
    return
  end
  local document = {
    tool = TOOL,
    target = folder,
    updatedAt = text.timestamp(),
    files = content.files,
    createdFolders = content.createdFolders[1] and content.createdFolders,
  }
  errors.need("write " .. path, files.replace(path, json.encode(document, true) .. "\n"))
end

return manifest
