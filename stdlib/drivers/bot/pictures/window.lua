-- An open window as a panel: its title, its slots, and the player's own below them.
local View = require "mcrun.drivers.bot.view"
local colors = require "mcrun.drivers.bot.pictures.colors"
local faces = require "mcrun.drivers.bot.pictures.faces"
local image = require "mcrun.core.image"
local pattern = require "mcrun.drivers.bot.pictures.patterns"
local text = require "mcrun.core.text"

local SLOT = 18
local MARGIN = 7
local HEADING = 11
local GAP = 4
local COLUMNS = 9
local WIDTH = COLUMNS * SLOT + 2 * MARGIN
local LIGHT, PANEL, HOLLOW, DARK = 0xFFFFFFFF, 0xFFC6C6C6, 0xFF8B8B8B, 0xFF373737

-- stylua: ignore start

---The column and row of each slot, for the menus that are not plain rows.
local LAYOUTS = {
  "^crafting", { 6,1, 1,0, 2,0, 3,0, 1,1, 2,1, 3,1, 1,2, 2,2, 3,2 },
  "3x3|^dispenser|^dropper", { 3,0, 4,0, 5,0, 3,1, 4,1, 5,1, 3,2, 4,2, 5,2 },
  "furnace|^smoker", { 3,0, 3,2, 6,1 },
  "^brewing", { 3,2, 4,2, 5,2, 4,0, 1,0 },
  "^anvil|^grindstone|^merchant|^villager|^cartography", { 1,0, 4,0, 7,0 },
}

-- stylua: ignore end

---Draws in the panel's own units.
---@class Panel
---@field marks Mark[]
---@field left integer
---@field top integer
---@field scale integer
local Panel = {}
Panel.__index = Panel

---@param x number
---@param y number
---@param width number
---@param height number
---@param color integer
---@return Mark
function Panel:fill(x, y, width, height, color)
  local scale = self.scale
  local mark = image.rectangle(
    self.left + x * scale,
    self.top + y * scale,
    width * scale,
    height * scale,
    color
  )
  table.insert(self.marks, mark)
  return mark
end

---@param x number
---@param y number
---@param words string
---@param color integer
function Panel:write(x, y, words, color)
  local scale = self.scale
  table.insert(
    self.marks,
    image.text(self.left + x * scale, self.top + y * scale, words, scale, color)
  )
end

---@param area Area
---@param upper integer the colour of the edges at the top and the left
---@param inner integer
---@param lower integer
function Panel:bevel(area, upper, inner, lower)
  self:fill(area.x, area.y, area.width - 1, area.height - 1, upper)
  self:fill(area.x + 1, area.y + 1, area.width - 1, area.height - 1, lower)
  self:fill(area.x + 1, area.y + 1, area.width - 2, area.height - 2, inner)
end

---@param mark Mark
---@param texture Image
local function cover(mark, texture)
  mark.texture, mark.uv, mark.uv_across, mark.uv_down = texture, { 0, 0 }, { 1, 0 }, { 0, 1 }
end

---"diamond_sword" gives "DS", and "apple" gives "Ap".
---@param id string
---@return string
local function initials(id)
  local name = id:gsub("^.*:", "")
  local last = name:match("_(%w)%w*$")
  return name:sub(1, 1):upper() .. (last and last:upper() or name:sub(2, 2))
end

---@param x integer
---@param y integer
---@param id string
---@param item ItemLook
function Panel:icon(x, y, id, item)
  if item.look then
    local scale = self.scale
    local across, down = self.left + (x + 8) * scale, self.top + (y + 8) * scale
    faces.add_icon(self.marks, item.look, across, down, 16 * scale)
  elseif item.layers then
    for _, layer in ipairs(item.layers) do
      cover(self:fill(x, y, 16, 16, faces.WHITE), layer)
    end
  else
    local color, letters = colors.by_name(colors.MATERIALS, id) or 0xFFE4DCC8, initials(id)
    local area = { x = x + 1, y = y + 1, width = 14, height = 14 }
    self:bevel(area, faces.shade(color, 1.2), color, faces.shade(color, 0.6))
    cover(self:fill(x + 2, y + 2, 12, 12, faces.WHITE), pattern("grain", id, color))
    local is_dark = color >> 8 & 0xFF < 0x70
    self:write(
      x + 8 - (image.text_width(letters) - 1) // 2,
      y + 2,
      letters,
      is_dark and LIGHT or DARK
    )
  end
end

---@param x integer
---@param y integer
---@param stack? HostStack
---@param look_of fun(id: string): ItemLook
function Panel:slot(x, y, stack, look_of)
  local is_enchanted = stack and next(stack.enchantments or {})
  local area = { x = x, y = y, width = SLOT, height = SLOT }
  self:bevel(area, DARK, is_enchanted and 0xFF9A6CD0 or HOLLOW, LIGHT)
  if not stack then
    return
  elseif not stack.id then
    return self:write(x + 7, y + 5, "?", LIGHT)
  end
  self:icon(x + 1, y + 1, stack.id, look_of(stack.id))
  if stack.count ~= 1 then
    local count = tostring(stack.count)
    local left = x + SLOT - image.text_width(count)
    self:fill(left - 1, y + 9, x + SLOT - left + 1, 9, 0xA0202020)
    self:write(left, y + 10, count, LIGHT)
  end
end

---@param view HostWindow
---@return integer[] places a column and a row for each of the menu's slots
---@return integer rows
local function lay_out(view)
  local places = colors.by_name(LAYOUTS, (tostring(view.type):gsub("^minecraft:", "")))
  if not places or #places ~= 2 * view.size then
    local indent = math.max(COLUMNS - view.size, 0) // 2
    places = {}
    for slot = 0, view.size - 1 do
      places[2 * slot + 1], places[2 * slot + 2] = indent + slot % COLUMNS, slot // COLUMNS
    end
  end
  local rows = 0
  for index = 2, #places, 2 do
    rows = math.max(rows, places[index] + 1)
  end
  return places, rows
end

---@param title string
---@return string
local function fitted(title)
  local length, words = 60, text.plain(title)
  while image.text_width(text.shorten(words, length)) > WIDTH - 2 * MARGIN do
    length = length - 1
  end
  return text.shorten(words, length)
end

---Nothing when no window is open.
---@param player HostBot
---@param wardrobe Wardrobe
---@param width integer of the picture
---@param height integer
---@return Mark[]
return function(player, wardrobe, width, height)
  if not player:has_window() then
    return {}
  end
  local view = View.current(player)
  local function look_of(id)
    return wardrobe:item(player, id)
  end
  local places, rows = lay_out(view)
  local has_storage = view.slot_count >= view.size + View.STORAGE_SLOTS
  local storage_top = MARGIN + 2 * HEADING + rows * SLOT + GAP
  local tall = MARGIN + (has_storage and storage_top + 4 * SLOT + GAP or storage_top - HEADING)
  local scale = math.max(math.min(width // 320, height // 240, height // tall), 1)
  local panel = setmetatable({
    marks = { image.rectangle(0, 0, width, height, 0x90101010) },
    left = (width - WIDTH * scale) // 2,
    top = (height - tall * scale) // 2,
    scale = scale,
  }, Panel)
  panel:bevel({ x = 0, y = 0, width = WIDTH, height = tall }, LIGHT, PANEL, 0xFF555555)
  panel:write(MARGIN + 1, MARGIN, fitted(view.title), DARK)
  for slot = 0, view.size - 1 do
    local x, y = places[2 * slot + 1] * SLOT, places[2 * slot + 2] * SLOT
    panel:slot(MARGIN + x, MARGIN + HEADING + y, view.stacks[slot], look_of)
  end
  if has_storage then
    panel:write(MARGIN + 1, storage_top - HEADING + 1, "Inventory", DARK)
    for index = 0, View.STORAGE_SLOTS - 1 do
      local row = index // COLUMNS
      local y = storage_top + row * SLOT + (row == 3 and GAP or 0)
      panel:slot(MARGIN + index % COLUMNS * SLOT, y, view.stacks[view.size + index], look_of)
    end
  end
  return panel.marks
end
