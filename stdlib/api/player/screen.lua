-- The widgets on a player's screen. A handle stands for whichever screen that is at each use.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local inspect = require "mcrun.core.inspect"
local locator = require "mcrun.game.locator"
local screens = require "mcrun.game.client.screens"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---@class WidgetWait: WidgetLocator
---@field timeout? number

local WAIT_FIELDS = { timeout = "seconds" }
for field, kind in pairs(locator.WIDGET_FIELDS) do
  WAIT_FIELDS[field] = kind
end

---@class Screen
---@field player SideHandle
---@field name? string the game's class; nil while no screen is open
---@field title? string
---@field key? string the translation key of the title
local Screen = { __name = "screen" }

local LIVE_FIELDS = { name = "screen", title = "title", key = "titleKey" }

---@param side Side
---@return Snapshot
local function snapshot_of(side)
  return calls.get(side, "/ui/snapshot")
end

---The bot draws nothing, and knows the buttons of dialogs only. An empty list would be a lie.
---@param side Side
---@return Snapshot
local function with_widgets(side)
  local snapshot = snapshot_of(side)
  if snapshot.screen and not snapshot.widgets then
    local message = "the %s driver knows no widgets of %s; a real client does"
    errors.raise("unsupported", message, side.driver.name, snapshot.screen)
  end
  snapshot.widgets = snapshot.widgets or {}
  return snapshot
end

---To find nothing would pass for an answer.
---@param side Side
local function need_keys(side)
  if side.polled or side.driver.routes then
    local message = "%s tells no translation keys; a real client with mcrun's agent does"
    errors.raise("unsupported", message, side.id)
  end
end

function Screen:__index(key)
  if key == "key" then
    need_keys(sides.resolve(self.player))
  end
  if LIVE_FIELDS[key] then
    return snapshot_of(sides.resolve(self.player))[LIVE_FIELDS[key]]
  elseif not Screen[key] then
    local hint = text.suggestion(key, LIVE_FIELDS)
    hint = hint ~= "" and hint or text.suggestion(key, Screen)
    errors.raise("misuse", "a screen has no '%s'%s", key, hint)
  end
  return Screen[key]
end

---@param given WidgetWait|WidgetLocator|string a string is a label
---@param fields table<string, string>
---@param caller string
---@return WidgetLocator wanted, number timeout
local function read_locator(given, fields, caller)
  given = type(given) == "string" and { label = given } or arguments.options(given, fields, caller)
  local wanted = {}
  for field in pairs(locator.WIDGET_FIELDS) do
    wanted[field] = given[field]
  end
  if not next(wanted) then
    errors.raise("misuse", "%s needs a label, contains, key, type or nth", caller)
  end
  return wanted, given.timeout or waits.DEFAULT_TIMEOUT
end

---@param side Side
---@param wanted WidgetLocator
---@param snapshot Snapshot
---@return Widget?
local function only_match(side, wanted, snapshot)
  if wanted.key then
    need_keys(side)
  end
  local matches = locator.filter_widgets(wanted, snapshot.widgets)
  if matches[2] then
    local message = "%s is ambiguous: it matches %s; pick one with nth"
    errors.raise("script", message, inspect(wanted), locator.list_widgets(matches))
  end
  return matches[1]
end

---@param screen Screen
---@param given WidgetWait|string
---@param caller "click"|"wait"
---@return Widget, Snapshot
local function await_widget(screen, given, caller)
  local wanted, timeout = read_locator(given, WAIT_FIELDS, caller)
  local side, seen = sides.resolve(screen.player), nil
  local found = waits.poll(timeout, function()
    seen = with_widgets(side)
    local widget = not seen.overlay and only_match(side, wanted, seen)
    return widget and (caller == "wait" or widget.active ~= false) and widget
  end)
  if not found then
    checks.fail(
      ("timed out after %s: %s is shown no such widget"):format(text.duration(timeout), side.id),
      (caller == "click" and "an active " or "") .. inspect(wanted),
      seen and screens.describe(seen) or "no answer"
    )
  end
  ---@cast found Widget
  ---@cast seen Snapshot
  return found, seen
end

---What is on the screen now.
---@return Widget[]
function Screen:widgets()
  return with_widgets(sides.resolve(self.player)).widgets
end

---Looks for a widget, without waiting.
---@param given WidgetLocator|string
---@return Widget? widget the only one that matches now
function Screen:find(given)
  local wanted = read_locator(given, locator.WIDGET_FIELDS, "find")
  local side = sides.resolve(self.player)
  return only_match(side, wanted, with_widgets(side))
end

---Waits for exactly one match. Counts as a check.
---@param given WidgetWait|string
---@return Widget
function Screen:wait(given)
  local widget = await_widget(self, given, "wait")
  checks.held()
  return widget
end

---Waits for exactly one match that is active, and clicks its centre.
---@param given WidgetWait|string
---@return Widget
function Screen:click(given)
  local side = sides.resolve(self.player)
  local widget, snapshot = await_widget(self, given, "click")
  if not widget.x then
    errors.raise("script", "%s has no place on the screen to click", widget.type)
  end
  local hit = screens.press(side, widget)
  -- A widget may be hidden behind another, or the screen may have changed meanwhile.
  if hit.screen ~= snapshot.screen or hit.hit ~= widget.type or hit.hitLabel ~= widget.label then
    local message = "the click for %s landed on %s of %s"
    local landed = locator.list_widgets { hit.hit and { type = hit.hit, label = hit.hitLabel } }
    errors.raise("script", message, locator.list_widgets { widget }, landed, hit.screen)
  end
  return widget
end

---Closes the screen, as Escape does.
function Screen:close()
  local outcome = calls.post(sides.resolve(self.player), "/ui/close")
  if not outcome.closed then
    errors.raise("script", "%s closed no screen: %s", self.player.id, outcome.reason)
  end
end

---@class PlayerScreen: SideHandle
local Player = {}

---The player's screen, whose widgets are found by locator.
---@return Screen
function Player:screen()
  sides.resolve(self)
  return setmetatable({ player = self }, Screen)
end

return Player
