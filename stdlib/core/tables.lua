-- Lists and maps, put together.
local tables = {}

---@generic T
---@param list T[] which grows
---@param more? T[]
---@return T[] list
function tables.append(list, more)
  return more and table.move(more, 1, #more, #list + 1, list) or list
end

---A new list of all that these hold. Any of them may be nil.
---@generic T
---@param ... T[]?
---@return T[]
function tables.joined(...)
  local all = {}
  for index = 1, select("#", ...) do
    tables.append(all, (select(index, ...)))
  end
  return all
end

---@generic T: table
---@param map T which takes the entries of the others; the last wins
---@param ... table?
---@return T map
function tables.merge(map, ...)
  for index = 1, select("#", ...) do
    for key, value in pairs(select(index, ...) or {}) do
      map[key] = value
    end
  end
  return map
end

---@param list any what is no table lists nothing
---@param wanted any
---@return boolean
function tables.lists(list, wanted)
  for _, element in ipairs(type(list) == "table" and list or {}) do
    if element == wanted then
      return true
    end
  end
  return false
end

return tables
