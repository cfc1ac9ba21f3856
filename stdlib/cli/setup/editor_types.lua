-- The scenario API as a definition file for lua-language-server. The names are those that a
-- scenario really gets, and each has the annotations that stand above its function.
local Suite = require "mcrun.test.suite"
local annotations = require "mcrun.annotations"
local api = require "mcrun.api"
local text = require "mcrun.core.text"
local version = require "mcrun.version"

local HEADING = [[
---@meta
-- The globals of a scenario in mcrun %s. To renew this file, remove it and run `mcrun init`.

---What --set gave.
---@type table<string, string>
params = {}
]]

local HANDLES = { server = "Server", client = "Player" }

---@param comment string
---@param name string
---@param signature string
---@return string
local function stub(comment, name, signature)
  return ("%s%sfunction %s%s end\n"):format(comment, comment ~= "" and "\n" or "", name, signature)
end

---@param name string with a colon for a method
---@param body function
---@return string
local function stub_of(name, body)
  local info, parameters = debug.getinfo(body, "Su"), {}
  for index = text.contains(name, ":") and 2 or 1, info.nparams do
    parameters[#parameters + 1] = debug.getlocal(body, index)
  end
  parameters[#parameters + 1] = info.isvararg and "..." or nil
  local place = ("%s:%d"):format(info.source:match("^=mcrun/(.*)"), info.linedefined)
  local comment = annotations.comments[place] or info.what == "C" and "---@return any" or ""
  return stub(comment, name, "(" .. table.concat(parameters, ", ") .. ")")
end

---@param name string
---@param value any
---@param parts string[]
local function add_global(name, value, parts)
  if type(value) == "function" then
    parts[#parts + 1] = stub_of(name, value)
  elseif HANDLES[name] then
    parts[#parts + 1] = ("---@type %s\n%s = nil\n"):format(HANDLES[name], name)
  elseif type(value) == "table" then
    parts[#parts + 1] = name .. " = {}\n"
    for _, key in ipairs(text.sorted_keys(value)) do
      add_global(name .. "." .. key, value[key], parts)
    end
  else
    parts[#parts + 1] = ("---@type any\n%s = nil\n"):format(name)
  end
end

---@param name string
---@return table<string, true> names of the methods that a class declares or inherits
local function declared_methods(name)
  local names, class = {}, annotations.types[name]
  for _, method in ipairs(class.methods) do
    names[method.name] = true
  end
  for parent in (class.declaration:match("@class [%w_]+:([^\n]*)") or ""):gmatch("[%w_]+") do
    for method in pairs(annotations.types[parent] and declared_methods(parent) or {}) do
      names[method] = true
    end
  end
  return names
end

---@param name string
---@param methods table<string, any> what its objects really have, where that is known
---@return string
local function declare_type(name, methods)
  local class, stubs, declared = annotations.types[name], {}, declared_methods(name)
  for _, method in ipairs(class.methods) do
    stubs[#stubs + 1] = stub(method.comment, name .. ":" .. method.name, method.signature)
  end
  -- Some methods are borrowed from another class, or made in a loop.
  for _, key in ipairs(text.sorted_keys(methods)) do
    if not declared[key] and key:find("^%a") and key ~= "new" then
      stubs[#stubs + 1] = stub_of(name .. ":" .. key, methods[key])
    end
  end
  local variable = stubs[1] and ("local %s = {}\n\n"):format(name) or ""
  return class.declaration .. "\n" .. variable .. table.concat(stubs, "\n")
end

---@return string source
return function()
  local globals, output = {}, io.output()
  local no_options = {} ---@type any
  api.install(globals, ".", Suite.new(no_options):globals())
  io.output(output)

  local parts, methods, added = { HEADING:format(version) }, {}, {}
  for _, name in ipairs(text.sorted_keys(globals)) do
    if _G[name] == nil then
      add_global(name, globals[name], parts)
    end
  end
  for name, class in pairs(HANDLES) do
    methods[class] = getmetatable(globals[name])
  end
  -- The list grows as it is read: a type brings in those that it names.
  for _, part in ipairs(parts) do
    for annotation in part:gmatch("%-%-%-[@|][^\n]*") do
      for name in annotation:gmatch("%f[%w_]%u[%w_]*") do
        local known = annotations.types[name]
        if known and not added[known.declaration] then
          added[known.declaration] = true
          parts[#parts + 1] = declare_type(name, methods[name] or {})
        end
      end
    end
  end
  return table.concat(parts, "\n")
end
