-- The scenario API as a definition file for lua-language-server.
local reference = require "mcrun.api.reference"
local version = require "mcrun.version"

local HEADING = [[
---@meta
-- The globals of a scenario in mcrun %s. To renew this file, remove it and run `mcrun init`.
]]

---@param entry ApiEntry
---@return string
local function stub(entry)
  local comment = entry.comment ~= "" and entry.comment .. "\n" or ""
  if not entry.signature then
    return ("%s%s = %s\n"):format(
      comment,
      entry.name,
      comment:find("@type table") and "{}" or "nil"
    )
  end
  return ("%sfunction %s%s end\n"):format(comment, entry.name, entry.signature)
end

---@return string source
return function()
  local parts, declared = { HEADING:format(version) }, {}
  for _, entry in ipairs(reference.get().globals) do
    local holder = entry.name:match("^(.*)%.")
    if holder and not declared[holder] then
      declared[holder], parts[#parts + 1] = true, holder .. " = {}\n"
    end
    parts[#parts + 1] = stub(entry)
  end
  for _, class in ipairs(reference.get().types) do
    local variable = class.methods[1] and ("local %s = {}\n"):format(class.name) or ""
    parts[#parts + 1] = class.declaration .. "\n" .. variable
    for _, method in ipairs(class.methods) do
      parts[#parts + 1] = stub(method)
    end
  end
  return table.concat(parts, "\n")
end
