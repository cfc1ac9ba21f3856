-- A block's state as the game prints it, and so as /world/block gives it.
local text = require "mcrun.core.text"

---@param name string
---@param properties table<string, string>
---@return string
return function(name, properties)
  local parts = text.sorted_keys(properties)
  for index, key in ipairs(parts) do
    parts[index] = key .. "=" .. properties[key]
  end
  return ("Block{%s}%s"):format(name, parts[1] and "[" .. table.concat(parts, ",") .. "]" or "")
end
