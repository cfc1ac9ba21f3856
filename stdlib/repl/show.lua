-- The values of an entry, laid out for reading.
local inspect = require "mcrun.core.inspect"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"

local WIDTH = 80

---What to show of objects whose own fields or text would say little, by the name of their class.
---@type table<string, fun(object: any): table>
local VIEWS = {
  window = function(window)
    return { title = window.title, type = window.type, size = window.size, items = window:items() }
  end,
  reply = function(reply)
    return { status = reply.status, json = reply.json, text = not reply.json and reply.text or nil }
  end,
}

---@param value any
---@return string
local function show_one(value)
  if type(value) == "string" and text.contains(value, "\n") then
    return (value:gsub("\n$", ""))
  end
  local name = rawget(debug.getmetatable(value) or {}, "__name")
  if not VIEWS[name] then
    return inspect(value, WIDTH)
  end
  -- A window may have closed since.
  local is_read, view = pcall(VIEWS[name], value)
  return is_read and ("%s %s"):format(name, inspect(view, WIDTH)) or ("<%s>"):format(name)
end

---@param values table packed
---@return string? shown nil if there are none
return function(values)
  local parts = {}
  for index = 1, values.n do
    parts[index] = show_one(values[index])
  end
  return parts[1] and secrets.hide(table.concat(parts, ", "))
end
