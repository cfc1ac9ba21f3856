-- The scenario API as data, for help(), the editor's types and docs/api.md. The names are those
-- that a scenario really gets, and each has the annotations that stand above its function.
local Suite = require "mcrun.test.suite"
local annotations = require "mcrun.annotations"
local api = require "mcrun.api"
local text = require "mcrun.core.text"

local reference = {}

---A parameter, a result or a field.
---@class ApiDetail
---@field name? string
---@field type string
---@field note string

---@class ApiEntry
---@field name string with a colon for a method
---@field signature? string of a function
---@field comment string the annotations as they are written
---@field description string
---@field parameters ApiDetail[]
---@field returns ApiDetail[]
---@field place? string of a function, in the stdlib
---@field value? any
---@field parent? table the global table that holds it

---@class ApiType
---@field name string
---@field declaration string
---@field description string
---@field parents string[]
---@field is_part? boolean of the class that inherits it
---@field fields ApiDetail[]
---@field methods ApiEntry[] its own
---@field all_methods ApiEntry[] also those that it inherits

---@class ApiReference
---@field globals ApiEntry[]
---@field entries ApiEntry[] the globals and all methods
---@field types ApiType[]
---@field types_by_name table<string, ApiType>

local HANDLES = { server = "Server", client = "Player" }

---The globals that are no functions, and so have no annotations of their own.
local VALUES = {
  server = "---The game's server.\n---@type Server",
  servers = "---The servers and proxies of a network, by name.\n---@type table<string, Server>",
  client = "---The game's first player, an operator.\n---@type Player",
  params = "---What `--set KEY=VALUE` gave.\n---@type table<string, string>",
  ["json.null"] = "---JSON's null, which is not a true value for a check.\n---@type any",
}

local DEPTHS = { ["{"] = 1, ["("] = 1, ["<"] = 1, ["["] = 1 }
for closing in ("})>]"):gmatch(".") do
  DEPTHS[closing] = -1
end

---@param words string
---@return string type, string rest
local function split_type(words)
  local depth = 0
  for at = 1, #words do
    local character = words:sub(at, at)
    depth = depth + (DEPTHS[character] or 0)
    local is_break = character == "," or character == " " and words:sub(at - 1, at - 1) ~= ":"
    if depth == 0 and is_break then
      return words:sub(1, at - 1), words:sub(at):match("^%s*#?%s*(.*)")
    end
  end
  return words, ""
end

---@param comment string
---@param tag "param"|"field"
---@return ApiDetail[]
local function named_details(comment, tag)
  local details = {}
  for name, rest in comment:gmatch("%-%-%-@" .. tag .. " (%S+) ([^\n]*)") do
    local kind, note = split_type(rest)
    details[#details + 1] = name ~= "self" and { name = name, type = kind, note = note } or nil
  end
  return details
end

---@param comment string
---@return string
local function description_in(comment)
  local lines = {}
  for line in comment:gmatch("[^\n]+") do
    lines[#lines + 1] = line:match("^%-%-%-%s*([^@|%s].*)")
  end
  return table.concat(lines, " ")
end

---@param name string
---@param comment string
---@param entry table what else is known of it
---@return ApiEntry
local function new_entry(name, comment, entry)
  entry.name, entry.comment, entry.description = name, comment, description_in(comment)
  entry.parameters, entry.returns = named_details(comment, "param"), {}
  for result in comment:gmatch("%-%-%-@return ([^\n]*)") do
    local kind, note = split_type(result)
    table.insert(entry.returns, { type = kind, note = note })
  end
  return entry
end

---@param body function
---@return string? place
function reference.place_of(body)
  local info = debug.getinfo(body, "S")
  local file = info.source:match("^=mcrun/(.*)")
  return file and ("%s:%d"):format(file, info.linedefined)
end

---@param name string
---@param body function
---@return ApiEntry
local function function_entry(name, body)
  local info, place, parameters = debug.getinfo(body, "u"), reference.place_of(body), {}
  for index = text.contains(name, ":") and 2 or 1, info.nparams do
    parameters[#parameters + 1] = debug.getlocal(body, index)
  end
  parameters[#parameters + 1] = info.isvararg and "..." or nil
  -- A function that another has made, or one in C, is described where it gets its name.
  local file = place and place:match("^[^:]*") or "api/init.lua"
  local comment = annotations.comments[("%s:%s"):format(file, name:match("[%w_]*$"))]
    or annotations.comments[place or ""]
    or ""
  local signature = "(" .. table.concat(parameters, ", ") .. ")"
  return new_entry(name, comment, { signature = signature, place = place, value = body })
end

---@param entries ApiEntry[]
---@param name string
---@param value any
---@param parent? table
local function add_global(entries, name, value, parent)
  if type(value) == "table" and not VALUES[name] and not getmetatable(value) then
    for _, key in ipairs(text.sorted_keys(value)) do
      add_global(entries, name .. "." .. key, value[key], value)
    end
    return
  end
  local entry = type(value) == "function" and function_entry(name, value)
    or new_entry(name, VALUES[name] or "---@type any", {})
  entry.parent = parent
  entries[#entries + 1] = entry
end

---@param name string
---@return string[]
local function parents_of(name)
  local parents = {}
  local list = annotations.types[name].declaration:match("@class [%w_]+:([^\n]*)") or ""
  for parent in list:gsub("%b<>", ""):gmatch("[%w_]+") do
    parents[#parents + 1] = annotations.types[parent] and parent or nil
  end
  return parents
end

---@param name string
---@param owner string the class that they are shown as methods of
---@param found table<string, ApiEntry>
---@return table<string, ApiEntry> found by name, also the inherited ones
local function declared_methods(name, owner, found)
  for _, parent in ipairs(parents_of(name)) do
    declared_methods(parent, owner, found)
  end
  for _, method in ipairs(annotations.types[name].methods) do
    local facts = { signature = method.signature, place = method.place, is_own = name == owner }
    found[method.name] = new_entry(owner .. ":" .. method.name, method.comment, facts)
  end
  return found
end

---@param name string
---@param actual table<string, any> what its objects really have, where that is known
---@return ApiType
local function new_type(name, actual)
  local declaration = annotations.types[name].declaration
  local class = { name = name, declaration = declaration, methods = {}, all_methods = {} }
  class.description, class.parents = description_in(declaration), parents_of(name)
  class.fields = named_details(declaration, "field")
  local methods = declared_methods(name, name, {})
  -- Some methods are borrowed from another class, or made in a loop.
  for key, body in pairs(actual) do
    if not methods[key] and key:find("^%a") and key ~= "new" then
      methods[key] = function_entry(name .. ":" .. key, body)
    end
  end
  for index, key in ipairs(text.sorted_keys(methods)) do
    class.all_methods[index] = methods[key]
    class.methods[#class.methods + 1] = rawget(methods[key], "is_own") ~= false and methods[key]
      or nil
  end
  return class
end

---Adds the types that the globals name, and those that these name.
---@param all ApiReference
---@param actual table<string, table> the metatables of the classes that are at hand
local function add_types(all, actual)
  local comments, added = {}, {}
  for index, entry in ipairs(all.globals) do
    comments[index] = entry.comment
  end
  for _, comment in ipairs(comments) do
    for annotation in comment:gmatch("%-%-%-[@|][^\n]*") do
      for name in annotation:gmatch("%f[%w_]%u[%w_]*") do
        local known = annotations.types[name]
        if known and not added[known.declaration] then
          local class = new_type(name, actual[name] or {})
          added[known.declaration], all.types_by_name[name] = true, class
          table.insert(all.types, class)
          table.insert(comments, class.declaration)
          for _, method in ipairs(class.methods) do
            table.insert(comments, method.comment)
          end
        end
      end
    end
  end
end

---@return ApiReference
local function gather()
  local no_options = {} ---@type any
  local globals = api.names(Suite.new(no_options):globals())
  globals.params = {}
  local all, actual = { globals = {}, entries = {}, types = {}, types_by_name = {} }, {}
  for _, name in ipairs(text.sorted_keys(globals)) do
    if _G[name] == nil then
      add_global(all.globals, name, globals[name])
    end
  end
  for name, class in pairs(HANDLES) do
    actual[class] = getmetatable(globals[name])
  end
  add_types(all, actual)

  table.move(all.globals, 1, #all.globals, 1, all.entries)
  for _, class in ipairs(all.types) do
    for _, parent in ipairs(class.parents) do
      -- A parent without fields only spreads a class over several files.
      local base = all.types_by_name[parent]
      base.is_part = not base.fields[1]
    end
  end
  for _, class in ipairs(all.types) do
    local methods = not class.is_part and class.all_methods or {}
    table.move(methods, 1, #methods, #all.entries + 1, all.entries)
  end
  return all
end

---@type ApiReference?
local gathered

---@return ApiReference
function reference.get()
  gathered = gathered or gather()
  return gathered
end

---The class that has most of an object's methods.
---@param value any
---@return ApiType?
function reference.type_of(value)
  local places, best, most = {}, nil, 0
  for _, member in next, debug.getmetatable(value) or {} do
    places[type(member) == "function" and reference.place_of(member) or ""] = true
  end
  for _, class in ipairs(reference.get().types) do
    local count = 0
    for _, method in ipairs(class.all_methods) do
      count = count + (places[method.place or false] and 1 or 0)
    end
    if count > most then
      best, most = class, count
    end
  end
  return best
end

return reference
