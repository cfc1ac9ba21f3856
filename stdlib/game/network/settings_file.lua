-- Changes settings in a TOML or YAML file. The others keep their values and types; comments go.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"
local toml = require "mcrun.core.toml"
local yaml = require "mcrun.host.yaml"

local settings_file = {}

---Aliases let a short YAML file stand for a huge tree, or for an endless one.
local MOST_VALUES, DEEPEST_NESTING = 200000, 100

---Unquoted YAML that may be a number, a boolean or null. Readers disagree on which, so it is
---written back as it was.
local Word = {
  __tostring = function(word)
    return word.text
  end,
}

local KEYWORDS = text.word_set "true false yes no on off y n null"

local YAML_MAKERS = {
  list = json.array,
  plain = function(written)
    local is_text = written:find("^%a") and not KEYWORDS[written:lower()] or written:find("\n")
    return is_text and written or setmetatable({ text = written }, Word)
  end,
}

---@param value any
---@return boolean
local function is_map(value)
  return json.is_object(value) and getmetatable(value) ~= Word
end

---In the escapes that both formats share. YAML takes some characters beyond ASCII for line breaks.
---@param plain string
---@return string
local function quote(plain)
  local escaped = plain:gsub(utf8.charpattern, function(character)
    local code = utf8.codepoint(character)
    local is_unsafe = code < 32
      or code >= 0x7F and code <= 0x9F
      or code == 0x2028
      or code == 0x2029
      or code >= 0xFEFF and code <= 0xFFFF
    return is_unsafe and ("\\u%04X"):format(code) or character:gsub('["\\]', "\\%0")
  end)
  return '"' .. escaped .. '"'
end

---@param key string
---@return string
local function toml_key(key)
  return key:find("^[%w_-]+$") and key or quote(key)
end

---@param value any
---@return string
local function toml_value(value)
  if type(value) ~= "table" then
    return type(value) == "string" and quote(value) or tostring(value)
  end
  local parts = {}
  if json.is_array(value) then
    for index, element in ipairs(value) do
      parts[index] = toml_value(element)
    end
    return "[" .. table.concat(parts, ", ") .. "]"
  end
  for index, key in ipairs(text.sorted_keys(value)) do
    parts[index] = toml_key(key) .. " = " .. toml_value(value[key])
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param lines string[]
---@param section table
---@param prefix string the section's name and a dot
local function write_toml(lines, section, prefix)
  local keys = text.sorted_keys(section)
  for _, key in ipairs(keys) do
    if not is_map(section[key]) then
      lines[#lines + 1] = toml_key(key) .. " = " .. toml_value(section[key])
    end
  end
  for _, key in ipairs(keys) do
    if is_map(section[key]) then
      lines[#lines + 1] = ("\n[%s%s]"):format(prefix, toml_key(key))
      write_toml(lines, section[key], prefix .. toml_key(key) .. ".")
    end
  end
end

---@param value any
---@return string? written nil for what takes lines of its own
local function yaml_scalar(value)
  if type(value) ~= "table" or getmetatable(value) == Word then
    return type(value) == "string" and quote(value) or tostring(value)
  end
  return next(value) == nil and (json.is_array(value) and "[]" or "{}") or nil
end

---@param lines string[]
---@param node table
---@param depth integer
---@return boolean fits
local function write_yaml(lines, node, depth)
  local entries = {}
  for key, value in pairs(node) do
    local is_bare = type(key) == "string" and key:find("^%a[%w_-]*$") and not KEYWORDS[key:lower()]
    local label = math.type(key) and "-" or (is_bare and key or yaml_scalar(key) or "~") .. ":"
    entries[#entries + 1] = { rank = math.type(key) and key or label, label = label, value = value }
  end
  table.sort(entries, function(first, second)
    return first.rank < second.rank
  end)
  for _, entry in ipairs(entries) do
    local scalar = yaml_scalar(entry.value)
    lines[#lines + 1] = ("  "):rep(depth) .. entry.label .. (scalar and " " .. scalar or "")
    local is_too_much = #lines > MOST_VALUES or depth > DEEPEST_NESTING
    if is_too_much or not scalar and not write_yaml(lines, entry.value, depth + 1) then
      return false
    end
  end
  return true
end

---@param path string
---@return boolean
local function is_toml(path)
  return path:sub(-5) == ".toml"
end

---A file that is missing or blank has no settings.
---@param path string
---@return table
function settings_file.read(path)
  local source = files.kind(path) and text.valid(files.read_text(path)) or ""
  local document, problem
  if is_toml(path) then
    document, problem = toml.parse(source)
  elseif ("\n" .. source):gsub("\n%s*#[^\n]*", ""):find("%S") then
    document, problem = yaml.parse(source, YAML_MAKERS)
  else
    document = {}
  end
  if not is_map(document) then
    local name = files.name_of(path)
    errors.raise("usage", "cannot read %s: %s", name, problem or "it holds no settings")
  end
  return document --[[@as table]]
end

---@param path string
---@param document table
function settings_file.write(path, document)
  local lines = {}
  if is_toml(path) then
    write_toml(lines, document, "")
  elseif not write_yaml(lines, document, 0) then
    errors.raise("usage", "cannot read %s: its aliases make it too large", files.name_of(path))
  end
  settings_file.write_text(path, table.concat(lines, "\n") .. "\n")
end

---Takes the place of a link, and leaves what it led to alone.
---@param path string
---@param content string
function settings_file.write_text(path, content)
  errors.need("make the folder of " .. path, files.make_folders(files.folder_of(path)))
  errors.need("write " .. path, files.replace(path, content))
end

---@param value any
---@return table map the value, if it is one
function settings_file.map(value)
  return is_map(value) and value or {}
end

---@param value any
---@return any[] list the value, if it is one
function settings_file.list(value)
  return json.is_array(value) and value or json.array()
end

---Lays maps over maps, and replaces anything else.
---@param document table
---@param changes table
---@return table document
function settings_file.merge(document, changes)
  for key, value in pairs(changes) do
    document[key] = is_map(value) and settings_file.merge(settings_file.map(document[key]), value)
      or value
  end
  return document
end

---@param path string
---@param changes table
function settings_file.set(path, changes)
  settings_file.write(path, settings_file.merge(settings_file.read(path), changes))
end

return settings_file
