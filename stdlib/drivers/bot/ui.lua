-- The routes for whichever screen the game would show.
--
-- A bot draws nothing, so it cannot know where a real client has a button. It lists a dialog's
-- buttons in a column beyond any screen: a point from its own snapshot names one, and a point
-- that was measured in a real client is unsupported rather than a guess.
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local windows = require "mcrun.drivers.bot.windows"

local routes = {}

---Those that are not named after their menu.
local SCREENS = { generic_9 = "Container", generic_3x3 = "Dispenser", crafter_3x3 = "Crafter" }
local COLUMN = { x = 100000, y = 100000, w = 150, h = 20 }
local LEFT_BUTTON, LAST_BUTTON = 0, 7

---The widget that the pointer is on, by its index and its label.
---@class BotLink
---@field hovered? {index: integer, label: string}

---@param menu? string
---@return string? class of the game's screen for it
local function screen_of(menu)
  local name = menu and menu:match("^minecraft:(.*)")
  if not name then
    return menu and "AbstractContainerScreen"
  end
  return (
    SCREENS[name:match("^generic_9") or name]
    or name:gsub("_?(%l)(%l*)", function(first, rest)
      return first:upper() .. rest
    end)
  ) .. "Screen"
end

---@param link BotLink
---@param labels string[]
---@return table[]
local function lay_out(link, labels)
  local widgets, hovered = json.array(), link.hovered or {}
  for index, label in ipairs(labels) do
    widgets[index] = {
      type = "Button",
      x = COLUMN.x,
      y = COLUMN.y + (index - 1) * COLUMN.h,
      w = COLUMN.w,
      h = COLUMN.h,
      label = label,
      active = true,
      hovered = hovered.index == index and hovered.label == label,
    }
  end
  return widgets
end

---@param bot BotDriver
routes["/ui/snapshot"] = function(bot)
  local link = bot.link
  if link.ended then
    return { screen = "DisconnectedScreen" }
  end
  local player = link:on_screen()
  local dialog = player:can_send("custom_click_action") and bot.routes["/dialog"](bot, {}) or {}
  if not link:is_held() and link:in_world():state().is_dead then
    return { screen = "DeathScreen" }
  elseif dialog.open then
    return { screen = "DialogScreen", title = dialog.title, widgets = lay_out(link, dialog.buttons) }
  elseif link:is_held() then
    return { screen = "ConnectScreen" }
  end
  local window = bot.routes["/window"](bot, { contents = "false" })
  return { screen = screen_of(window.menu), menu = window.menu, title = window.title }
end

---@param bot BotDriver
---@param input table
---@return table snapshot, integer? index of the widget at the point
local function point_at(bot, input)
  local x, y = read.query_number(input, "x"), read.query_number(input, "y")
  local snapshot = routes["/ui/snapshot"](bot)
  if snapshot.screen and (not snapshot.widgets or x < COLUMN.x or y < COLUMN.y) then
    local message = "a bot draws no screen: it takes only a point in a widget of its /ui/snapshot"
    route.refuse(501, "UNSUPPORTED", message)
  end
  for index, widget in ipairs(snapshot.widgets or {}) do
    if x < widget.x + widget.w and y < widget.y + widget.h then
      return snapshot, index
    end
  end
  return snapshot, nil
end

---@param snapshot table
---@return string
local function explain_miss(snapshot)
  return snapshot.screen and "no widget is at that point" or "no screen is open"
end

---@param bot BotDriver
routes["/ui/click"] = function(bot, input)
  local button = read.query_integer(input, "button", LEFT_BUTTON, LAST_BUTTON, LEFT_BUTTON)
  local snapshot, index = point_at(bot, input)
  if not index then
    return { screen = snapshot.screen, clicked = false, reason = explain_miss(snapshot) }
  end
  local widget = snapshot.widgets[index]
  local data = { screen = snapshot.screen, hit = widget.type, hitLabel = widget.label }
  data.clicked = button == LEFT_BUTTON
  if data.clicked then
    bot.routes["/dialog/click"](bot, { index = index - 1 })
  else
    data.reason = "a button takes only the left click"
  end
  return data
end

---@param bot BotDriver
routes["/ui/hover"] = function(bot, input)
  local snapshot, index = point_at(bot, input)
  bot.link.hovered = index and { index = index, label = snapshot.widgets[index].label }
  return {
    screen = snapshot.screen,
    hovered = snapshot.screen ~= nil,
    reason = not snapshot.screen and explain_miss(snapshot) or nil,
  }
end

---@param bot BotDriver
routes["/ui/close"] = function(bot)
  if not bot.link:in_world():has_window() then
    return { closed = false, reason = "no window is open" }
  end
  return { screen = screen_of(windows.operations.close(bot, {}).menu), closed = true }
end

---@type BotSubject
return { routes = routes }
