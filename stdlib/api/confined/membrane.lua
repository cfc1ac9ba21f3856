-- Stands between confined Lua (the guest) and mcrun (the host), so that neither ever holds a table
-- of the other's. Data crosses as a copy, a function in a wrapper, and an object as a proxy that
-- has only the members that `allowed` names.
local allowed = require "mcrun.api.confined.allowed"
local compare = require "mcrun.api.compare"
local errors = require "mcrun.core.errors"
local guards = require "mcrun.api.confined.guards"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local stacks = require "mcrun.api.player.stacks"

local NONE = {}
local JSON_ARRAY = getmetatable(json.array())

---The classes that have no name of their own.
local CLASS_NAMES = {
  [getmetatable(stacks.new({ id = "" }, {}))] = "stacks",
  [JSON_ARRAY] = "array",
  [getmetatable(re.compile(""))] = "regex",
}

---@class Membrane
---@field private objects table<table, any> the host's, by proxy
---@field private originals table<any, any> the guest's, by the copy or wrapper that the host got
---@field private offered table<function, function> the host's, by wrapper
---@field private proxies table<any, table> by the object, unless that is data
---@field private methods table<string, table<string, function>> by class and name
---@field private proxy_class table
local Membrane = {}
Membrane.__index = Membrane

---@return table
local function weak_map()
  return setmetatable({}, { __mode = "k" })
end

---@param object any
---@return string? class
local function class_of(object)
  local metatable = getmetatable(object) or NONE
  return CLASS_NAMES[metatable] or rawget(metatable, "__name")
end

---Whether all that it holds may be read. mcrun's inner objects have methods and no name.
---@param object any
---@return boolean
local function is_data(object)
  local class = class_of(object)
  if class then
    return allowed.DATA[class] == true
  end
  return type(object) == "table" and type((getmetatable(object) or NONE).__index) ~= "table"
end

---@param convert fun(self: Membrane, value: any): any
---@param self Membrane
---@param ... any
---@return any ...
local function convert_all(convert, self, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    values[index] = convert(self, values[index])
  end
  return table.unpack(values, 1, values.n)
end

---@param object table
---@return table entries without those that its metatable makes up
local function entries_of(object)
  local entries = {}
  for key, entry in next, object do
    entries[key] = entry
  end
  return entries
end

---With functions in it, a table could pass for one of the host's objects.
local function function_in_table()
  errors.raise("misuse", "confined Lua passes a function as an argument, not inside a table")
end

---@private
---@param value any
---@param copies table<table, table>
---@return any
function Membrane:copy_in(value, copies)
  if type(value) == "function" then
    return function_in_table
  elseif type(value) ~= "table" or copies[value] then
    return copies[value] or value
  end
  local object = self.objects[value]
  if object and not is_data(object) then
    return object
  end
  local copy = getmetatable(value) == JSON_ARRAY and json.array() or {}
  copies[value], self.originals[copy] = copy, value
  for key, entry in next, value do
    copy[self:copy_in(key, copies)] = self:copy_in(entry, copies)
  end
  guards.options(copy)
  if object then
    -- A check must see what the guest has changed; but the host knows some data by its identity.
    local is_changed = compare.difference(copy, entries_of(object))
    copies[value] = is_changed and setmetatable(copy, getmetatable(object)) or object
  end
  return copies[value]
end

---A guest's value, for the host.
---@param value any
---@return any
function Membrane:take(value)
  if type(value) ~= "function" then
    return self:copy_in(value, {})
  end
  local function wrapper(...)
    return convert_all(self.take, self, value(convert_all(self.give, self, ...)))
  end
  self.originals[wrapper] = value
  return wrapper
end

---@private
---@param value any
---@param copies table<table, table>
---@return any
function Membrane:copy_out(value, copies)
  local kind = type(value)
  local known = self.originals[value] or self.proxies[value] or copies[value]
  if known or kind == "function" or kind == "thread" then
    return known
  elseif value == json.null or kind ~= "table" and kind ~= "userdata" then
    return value
  elseif errors.is_failure(value) then
    return tostring(value)
  end
  local copy, metatable = {}, getmetatable(value)
  if metatable == JSON_ARRAY then
    json.array(copy)
  elseif metatable then
    self.objects[setmetatable(copy, self.proxy_class)] = value
  end
  if not is_data(value) then
    self.proxies[value] = copy
    return copy
  end
  copies[value] = copy
  for key, entry in next, value do
    rawset(copy, self:copy_out(key, copies), self:copy_out(entry, copies))
  end
  return copy
end

---A host's value, for the guest. A function of the host's becomes nil; see `offer`.
---@param value any
---@return any
function Membrane:give(value)
  return self:copy_out(value, {})
end

---Lets the guest call a function of the host's.
---@param body function
---@param guard? fun(...: any) sees the arguments first, and may raise
---@return function
function Membrane:offer(body, guard)
  local function guarded(...)
    if guard then
      guard(...)
    end
    return body(...)
  end
  local function wrapper(...)
    local results = table.pack(guarded(convert_all(self.take, self, ...)))
    return convert_all(self.give, self, table.unpack(results, 1, results.n))
  end
  self.offered[wrapper] = body
  return wrapper
end

---@private
---@param class string
---@param name string
---@param body function
---@return function
function Membrane:method(class, name, body)
  local methods = self.methods[class] or {}
  self.methods[class] = methods
  methods[name] = methods[name]
    or self:offer(body, function(receiver)
      if class_of(receiver) ~= class then
        errors.raise("misuse", "%s is a method of a %s: call it with ':', not '.'", name, class)
      end
      guards.method(class, name, receiver)
    end)
  return methods[name]
end

---@private
---@param object any
---@param key any
---@return any
function Membrane:member(object, key)
  local class, value = class_of(object), object[self:take(key)]
  local is_allowed = (allowed.MEMBERS[class] or NONE)[key]
  if type(value) == "function" and is_allowed then
    return self:method(class --[[@as string]], key, value)
  elseif value == nil or is_allowed or is_data(object) and type(value) ~= "function" then
    return self:give(value)
  end
  return guards.withhold(("'%s' of a %s"):format(key, class or "value"))
end

---The host's function behind one that the guest was offered and has passed back, to look it up.
---@param value any as the host got it
---@return any
function Membrane:behind(value)
  return self.offered[self.originals[value]] or value
end

---@param value any a guest's
---@return boolean
function Membrane:is_proxy(value)
  return self.objects[value] ~= nil
end

---@return Membrane
function Membrane.new()
  local self = { objects = weak_map(), originals = weak_map(), proxies = weak_map() }
  self.offered, self.methods = weak_map(), {}
  self.proxy_class = {
    __index = function(proxy, key)
      return self:member(self.objects[proxy], key)
    end,
    __tostring = function(proxy)
      return tostring(self.objects[proxy])
    end,
    __pairs = function(proxy)
      local object, entries = self.objects[proxy], {}
      if not is_data(object) or not getmetatable(object).__pairs then
        return next, proxy
      end
      for key, entry in pairs(object) do
        entries[key] = entry
      end
      return next, self:give(entries)
    end,
  }
  return setmetatable(self, Membrane)
end

return Membrane
