-- Lists, put together.
local lists = {}

---@generic T
---@param list T[] which grows
---@param more? T[]
---@return T[] list
function lists.append(list, more)
  return more and table.move(more, 1, #more, #list + 1, list) or list
end

---A new list of all that these hold. Any of them may be nil.
---@generic T
---@param ... T[]?
---@return T[]
function lists.joined(...)
  local all = {}
  for index = 1, select("#", ...) do
    lists.append(all, (select(index, ...)))
  end
  return all
end

return lists
