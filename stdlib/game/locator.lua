-- Locators pick stacks and widgets by what a player sees of them. Drivers and the API share these.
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

---@generic T
---@param things T[]
---@param plural string
---@param describe fun(thing: T): string
---@param separator? string
---@return string
local function listing(things, plural, describe, separator)
  local parts = {}
  for index, thing in ipairs { table.unpack(things, 1, MOST_LISTED) } do
    parts[index] = describe(thing)
  end
  if #things > MOST_LISTED then
    parts[#parts + 1] = ("%d more %s"):format(#things - MOST_LISTED, plural)
  end
  return parts[1] and table.concat(parts, separator or ", ") or "nothing"
end

---In a list that is too long, equal stacks stand once, or a menu's filler would hide its wares.
---@param stacks Stack[]
---@param separator? string
---@return string
function locator.list(stacks, separator)
  local entries, by_label = {}, {}
  for _, stack in ipairs(stacks) do
    local name = stack.name and (' "%s"'):format(stack.name) or ""
    local label = ("%d %s%s"):format(stack.count, stack.id, name)
    local earlier = #stacks > MOST_LISTED and by_label[label]
    if earlier then
      earlier.others = earlier.others + 1
    else
      by_label[label] = { label = label, slot = stack.slot, others = 0 }
      entries[#entries + 1] = by_label[label]
    end
  end
  return listing(entries, "stacks", function(entry)
    local others = entry.others > 0 and (" and %d more"):format(entry.others) or ""
    return ("%s in slot %d%s"):format(entry.label, entry.slot, others)
  end, separator)
end

---What a locator that matched none of these stacks may have meant, as the end of a message.
---@param wanted Locator
---@param stacks Stack[]
---@return string
function locator.hint(wanted, stacks)
  local names = {}
  for _, stack in ipairs(stacks) do
    names[stack.name or stack.id] = true
  end
  if wanted.item and names[wanted.item] then
    return ("; did you mean %s?"):format(inspect { name = wanted.item })
  end
  return wanted.name and not names[text.plain(wanted.name)] and text.suggestion(wanted.name, names)
    or ""
end

---@param wanted Locator
---@param matches Stack[]
---@return string
function locator.ambiguity(wanted, matches)
  return ("%s is ambiguous: it matches %s"):format(inspect(wanted), locator.list(matches))
end

---A widget matches when all the fields that are given do.
---@class WidgetLocator
---@field label? string all of it
---@field contains? string a part of the label
---@field key? string the translation key of the label, which is the same in every language
---@field type? string its class
---@field nth? integer which of those that match otherwise

---@class Widget
---@field type string
---@field label? string
---@field key? string
---@field value? string the text in a field
---@field depth? integer how many lists and panels it lies in
---@field active? boolean
---@field x? number in the GUI's units, as are the next three
---@field y? number
---@field w? number
---@field h? number

locator.WIDGET_FIELDS =
  { label = "string", contains = "string", key = "string", type = "string", nth = "number" }

---Since 1.21.11 the class of an ordinary button is Button.Plain.
---@param widget Widget
---@return boolean
function locator.is_button(widget)
  return widget.type == "Plain" or widget.type:find("Button$") ~= nil
end

---@param wanted WidgetLocator
---@param widgets Widget[]
---@return Widget[] matches
function locator.filter_widgets(wanted, widgets)
  local matches = {}
  for _, widget in ipairs(widgets) do
    local label = widget.label and text.plain(widget.label)
    local is_of_type = wanted.type == widget.type
      or wanted.type == "Button" and locator.is_button(widget)
    if
      (not wanted.type or is_of_type)
      and (not wanted.key or wanted.key == widget.key)
      and (not wanted.label or text.plain(wanted.label) == label)
      and (not wanted.contains or mentions({ label }, text.plain(wanted.contains)))
    then
      matches[#matches + 1] = widget
    end
  end
  return wanted.nth and { matches[wanted.nth] } or matches
end

---@param widgets Widget[]
---@return string
function locator.list_widgets(widgets)
  return listing(widgets, "widgets", function(widget)
    local label = widget.label and (' "%s"'):format(text.plain(widget.label)) or ""
    local key = widget.key and (" [%s]"):format(widget.key) or ""
    return widget.type .. label .. key .. (widget.active == false and " (inactive)" or "")
  end)
end

return locator
