-- Locators pick stacks by what a player sees of them. Drivers and the scenario API share these.
local inspect = require "mcrun.core.inspect"
local text = require "mcrun.core.text"

local locator = {}

local MOST_LISTED = 12

---A stack matches when all the fields that are given do.
---@class Locator
---@field item? string an id; "minecraft:" may be left out
---@field name? string the whole name that the game shows
---@field lore? string a part of one line of the lore
---@field slot? integer

---@class Stack
---@field id string
---@field count integer
---@field slot? integer in the window that it was read from
---@field name string
---@field customName? string
---@field lore string[]
---@field enchantments table<string, integer>
---@field storedEnchantments? table<string, integer>
---@field damage? integer
---@field maxDamage? integer
---@field maxCount? integer
---@field metadata? integer
---@field book? {title: string?, author: string?, pages: string[]}
---@field components? table
---@field nbt? table

locator.FIELDS = { item = "string", name = "string", lore = "string", slot = "number" }

---@param id string
---@return string
function locator.qualified(id)
  return id:find(":") and id or "minecraft:" .. id
end

---@param lines? string[]
---@param part string
---@return boolean
local function mentions(lines, part)
  for _, line in ipairs(lines or {}) do
    if text.contains(line, part) then
      return true
    end
  end
  return false
end

---@param wanted Locator
---@param stacks Stack[]
---@return Stack[] matches
function locator.filter(wanted, stacks)
  local matches = {}
  for _, stack in ipairs(stacks) do
    if
      (not wanted.slot or wanted.slot == stack.slot)
      and (not wanted.item or locator.qualified(wanted.item) == stack.id)
      and (not wanted.name or text.plain(wanted.name) == stack.name)
      and (not wanted.lore or mentions(stack.lore, text.plain(wanted.lore)))
    then
      matches[#matches + 1] = stack
    end
  end
  return matches
end

---@param stacks Stack[]
---@return integer items
function locator.total(stacks)
  local total = 0
  for _, stack in ipairs(stacks) do
    total = total + stack.count
  end
  return total
end

---@param stacks Stack[]
---@return string
function locator.list(stacks)
  local parts = {}
  for index, stack in ipairs { table.unpack(stacks, 1, MOST_LISTED) } do
    local name = stack.name and (' "%s"'):format(stack.name) or ""
    parts[index] = ("%d %s%s in slot %d"):format(stack.count, stack.id, name, stack.slot)
  end
  if #stacks > MOST_LISTED then
    parts[#parts + 1] = ("%d more stacks"):format(#stacks - MOST_LISTED)
  end
  return parts[1] and table.concat(parts, ", ") or "nothing"
end

---@param wanted Locator
---@param matches Stack[]
---@return string
function locator.ambiguity(wanted, matches)
  return ("%s is ambiguous: it matches %s"):format(inspect(wanted), locator.list(matches))
end

return locator
