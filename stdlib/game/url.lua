-- Paths and queries as probes read them: a query is decoded, split, and decoded again.
local errors = require "mcrun.core.errors"
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local url = {}

url.METHODS =
  { GET = true, POST = true, PUT = true, PATCH = true, DELETE = true, HEAD = true, OPTIONS = true }

local PLAIN_PATH = re.compile [[\A/[\w/?=&.:,-]*+\z]]

---@param character string
---@return string
local function percent(character)
  return ("%%%02X"):format(character:byte())
end

---@param encoded string
---@return string
local function decode(encoded)
  return (encoded:gsub("%%(%x%x)", text.from_hex))
end

---A value for a query. What the second decoding would take for syntax is encoded twice.
---@param value any
---@return string
function url.encode_value(value)
  local once = tostring(math.type(value) == "float" and math.tointeger(value) or value)
  return (once:gsub("[+&%%]", percent):gsub("[^%w_.~:,/-]", percent))
end

---@param path string
---@return string
local function escape_path(path)
  if not text.starts_with(path, "/") then
    errors.raise("misuse", "a path must begin with '/', and '%s' does not", path)
  end
  path = path:gsub("%%(%x?%x?)", function(digits)
    return #digits < 2 and "%25" .. digits or nil
  end)
  return (path:gsub("[^%w/?=&_.:,~!$'()*+;@%%-]", percent))
end

---Escapes what a URL cannot hold, and appends the query.
---@param path string
---@param query? table<string, any>
---@return string
function url.target(path, query)
  if not PLAIN_PATH:find(path) then
    path = escape_path(path)
  end
  if not query or not next(query) then
    return path
  end
  local fields = text.sorted_keys(query)
  for index, name in ipairs(fields) do
    fields[index] = url.encode_value(name) .. "=" .. url.encode_value(query[name])
  end
  return path .. (text.contains(path, "?") and "&" or "?") .. table.concat(fields, "&")
end

---@param target string
---@return string route without the query
function url.route(target)
  local mark = target:find("?", 1, true)
  return mark and target:sub(1, mark - 1) or target
end

---@param target string
---@return table<string, string> query in which the first of two equal names wins
function url.query(target)
  local query = {}
  for field in decode(target:match("%?(.*)") or ""):gmatch("[^&]+") do
    local name, value = field:gsub("%+", " "):match("([^=]*)=?(.*)")
    query[decode(name)] = query[decode(name)] or decode(value)
  end
  return query
end

---@param address string HOST, HOST:PORT or [IPV6]:PORT
---@return string? host, integer? port
function url.split_address(address)
  local host, rest = address:match("^%[([%x:]+)%](.*)$")
  if not host then
    host, rest = address:match("^([%w_.-]+)(.*)$")
  end
  local port = rest == "" and 25565 or math.tointeger(tonumber(rest and rest:match("^:(%d+)$")))
  if port and port > 0 and port < 65536 then
    return host, port
  end
end

return url
