-- What could follow the text before the cursor. It only looks at values: no metamethod is called,
-- so no game starts and none of the author's code runs.
local Locals = require "mcrun.repl.locals"
local annotations = require "mcrun.annotations"
local text = require "mcrun.core.text"

local DEEPEST_INHERITANCE = 8
---Members of mcrun's objects that are not for authors.
local INTERNAL = { new = true, side = true }

---@param value any
---@return table<any, any> members its own, and those of its classes
local function members_of(value)
  local members = {}
  for _ = 1, DEEPEST_INHERITANCE do
    for key, member in next, type(value) == "table" and value or {} do
      if members[key] == nil then
        members[key] = member
      end
    end
    local class = debug.getmetatable(value)
    local index = class and rawget(class, "__index")
    -- A class that guards its lookups with a function holds the methods itself.
    value = type(index) == "table" and index or index and class
  end
  return members
end

---@param locals Locals
---@return table<string, any>
local function names_in_scope(locals)
  local names = members_of(locals.globals)
  for name, reader in pairs(locals.readers) do
    names[name] = reader() or false
  end
  return names
end

---@param locals Locals
---@param path string as in "a.b." or "a:", or ""
---@return table<any, any>
local function candidates_after(locals, path)
  local members, value = names_in_scope(locals), nil
  if path == "" then
    for keyword in pairs(Locals.KEYWORDS) do
      members[keyword] = true
    end
    return members
  end
  for name in path:gmatch("([^.:]*)[.:]") do
    value = members[name]
    members = members_of(value)
  end
  local class, wants_method = debug.getmetatable(value), path:sub(-1) == ":"
  local is_object = class and rawget(class, "__name")
  for name, member in pairs(members) do
    local is_method = type(member) == "function"
    if
      is_object and INTERNAL[name] or (wants_method or is_object) and is_method ~= wants_method
    then
      members[name] = nil
    end
  end
  return members
end

---@param candidates table<any, any>
---@param word string
---@param shape string a pattern
---@return string[] matches, string word
local function matching(candidates, word, shape)
  local matches = {}
  for name in pairs(candidates) do
    if type(name) == "string" and text.starts_with(name, word) and name:find(shape) then
      matches[name] = (word ~= "" or not name:find("^_")) or nil
    end
  end
  return text.sorted_keys(matches), word
end

---@param locals Locals
---@param before string the line up to the cursor
---@return string[] matches, string word the end of the line that each of them begins with
return function(locals, before)
  -- Backwards, since a pattern that is anchored at the end is tried from every place.
  local reversed = before:reverse()
  local route = reversed:match("^([%w/_-]*/)[\"']")
  if route and (text.contains(before, "probe.") or text.contains(before, "help")) then
    return matching(annotations.routes, route:reverse(), "")
  end
  local word, path = reversed:match("^([%w_]*)([%w_.:]*)")
  path = path:reverse():gsub("^.*%.%.", "")
  return matching(candidates_after(locals, path), word:reverse(), "^[%a_][%w_]*$")
end
