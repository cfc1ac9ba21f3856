-- An environment for Lua that is not trusted, such as a model's: it reaches the game and no more.
local Membrane = require "mcrun.api.confined.membrane"
local allowed = require "mcrun.api.confined.allowed"
local errors = require "mcrun.core.errors"
local guards = require "mcrun.api.confined.guards"
local json = require "mcrun.core.json"
local protected = require "mcrun.api.protected"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

---A finalizer cannot be interrupted, `__close` is handed the host's errors as they are, and
---`__metatable` would put a guest's table where the host expects a class.
local WITHHELD_METAMETHODS = { __gc = true, __close = true, __metatable = true }

---Lua's own would show the metatables of strings and proxies. These two work on a copy of the
---guest's, so that nothing is added to it after it was checked.
---@param confined table
---@param membrane Membrane
local function add_metatables(confined, membrane)
  local declared = setmetatable({}, { __mode = "k" })
  function confined.getmetatable(value)
    return declared[value]
  end
  function confined.setmetatable(value, metatable)
    if membrane:is_proxy(value) then
      guards.withhold("the metatable of one of mcrun's objects")
    end
    local copy = metatable and {}
    for key, entry in next, metatable or {} do
      if WITHHELD_METAMETHODS[key] then
        guards.withhold(key)
      end
      copy[key] = entry
    end
    declared[setmetatable(value, copy)] = metatable
    return value
  end
end

---An error is a value that crosses too, in either direction.
---@param confined table
---@param membrane Membrane
local function add_errors(confined, membrane)
  function confined.error(value, level)
    error(membrane:take(value), level == 0 and 0 or (level or 1) + 1)
  end
  function confined.xpcall(body, handler, ...)
    return protected.xpcall(body, function(raised)
      return handler(membrane:give(raised))
    end, ...)
  end
  function confined.pcall(body, ...)
    return confined.xpcall(body, function(raised)
      return raised
    end, ...)
  end
end

---@param membrane Membrane
---@param name string
---@param value any a function, a table of them, or data
---@return any
local function offer(membrane, name, value)
  if type(value) == "function" then
    return membrane:offer(value, guards.FUNCTIONS[name])
  elseif type(value) ~= "table" or getmetatable(value) then
    return membrane:give(value)
  end
  local library = {}
  for key, entry in pairs(value) do
    library[key] = offer(membrane, name .. "." .. key, entry)
  end
  return library
end

---@param whole table
---@param prefix string
---@return table metatable for a part of `whole`, which says why the rest is missing
local function explaining(whole, prefix)
  local declared = {}
  return {
    __newindex = function(part, name, value)
      declared[name] = true
      rawset(part, name, value)
    end,
    __index = function(part, name)
      if declared[name] then
        return nil
      elseif rawget(whole, name) ~= nil then
        guards.withhold(prefix .. name)
      end
      errors.raise("misuse", "undefined global '%s%s'%s", prefix, name, text.suggestion(name, part))
    end,
  }
end

---@param globals table a scenario's
---@return table confined, Membrane membrane
return function(globals)
  local membrane, confined = Membrane.new(), { os = {} }
  for name in pairs(allowed.LUA) do
    confined[name] = type(_G[name]) == "table" and tables.merge({}, _G[name]) or _G[name]
  end
  for name in pairs(allowed.OS) do
    confined.os[name] = os[name]
  end
  for name in pairs(allowed.GLOBALS) do
    confined[name] = offer(membrane, name, rawget(globals, name))
  end
  -- It marks the very table that it is given.
  confined.json.array = json.array
  confined._G = confined
  add_metatables(confined, membrane)
  add_errors(confined, membrane)
  guards.watch_transfers()
  setmetatable(confined.os, explaining(os, "os."))
  return setmetatable(confined, explaining(globals, "")), membrane
end
