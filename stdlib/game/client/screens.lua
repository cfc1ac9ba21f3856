-- What a real client shows, and the few screens that mcrun deals with. They are known by class,
-- and their buttons by translation key or else by order, since labels change with the language.
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local locator = require "mcrun.game.locator"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local screens = {}

local POLL_SECONDS = 0.02
---A dismissed screen may fade out first.
local FADE_SECONDS = 3

---They pass by themselves.
screens.LOADING = {
  ConnectScreen = true,
  GenericMessageScreen = true,
  GenericWaitingScreen = true,
  LevelLoadingScreen = true,
  ProgressScreen = true,
  ReceivingLevelScreen = true,
  ServerReconfigScreen = true,
}

local PROCEEDS = {
  ["gui.continue"] = true,
  ["gui.proceed"] = true,
  ["options.graphics.warning.accept"] = true,
}

---@class Snapshot
---@field screen? string
---@field overlay? string
---@field title? string
---@field titleKey? string
---@field widgets? Widget[]

---@param side Side
---@param widget Widget
function screens.press(side, widget)
  local centre = { x = widget.x + widget.w / 2, y = widget.y + widget.h / 2 }
  return calls.get(side, "/ui/click", centre)
end

---@param side Side
local function close(side)
  calls.send(side, { method = "POST", path = "/ui/close" })
end

---@param side Side
---@param snapshot Snapshot
local function proceed(side, snapshot)
  local chosen
  for _, widget in ipairs(snapshot.widgets or {}) do
    if PROCEEDS[widget.key] or not chosen and locator.is_button(widget) then
      chosen = widget
    end
  end
  if chosen and chosen.active then
    screens.press(side, chosen)
  end
end

local ONE_TIME = {
  AccessibilityOnboardingScreen = close,
  SafetyScreen = proceed,
  UnsupportedGraphicsWarningScreen = proceed,
  WarningScreen = proceed,
}

---@param snapshot Snapshot
---@return string
function screens.describe(snapshot)
  if not snapshot.screen then
    return snapshot.overlay or "no screen"
  end
  local title = (snapshot.title or "") ~= "" and (' "%s"'):format(snapshot.title) or ""
  local widgets = snapshot.widgets or {}
  local contents = widgets[1] and " with " .. locator.list_widgets(widgets) or ""
  return snapshot.screen .. title .. contents
end

---Looks at a client until `judge` is content. The render thread may be too busy to answer.
---@param side Side
---@param seconds number
---@param goal string as in "did not ..."
---@param judge fun(snapshot: Snapshot, status: table): boolean?
function screens.watch(side, seconds, goal, judge)
  local link, deadline, seen = side.state.link, system.now() + seconds, "no answer"
  repeat
    -- The status comes first: a world whose loading screen is gone afterwards has loaded.
    local status, problem = link:get("/status")
    local snapshot = status and link:get("/ui/snapshot")
    if status and snapshot and status.status == 200 and snapshot.status == 200 then
      if judge(snapshot.data, status.data) then
        return
      end
      seen = screens.describe(snapshot.data)
    elseif side.process and side.process:wait(POLL_SECONDS) then
      errors.raise("environment", "the %s %s", side.id, side.process:describe_exit())
    elseif not side.process and problem and not text.starts_with(problem, "no reply within") then
      errors.raise("environment", "the %s stopped answering: %s", side.id, problem)
    end
    task.sleep(POLL_SECONDS)
  until system.now() > deadline
  local message = "the %s did not %s within %s; it shows %s"
  errors.raise("environment", message, side.id, goal, text.duration(seconds), seen)
end

---Returns when the client has loaded, and shows anything but a one-time screen.
---@param side Side
---@param seconds number
function screens.settle(side, seconds)
  local dismissed_at = {}
  screens.watch(side, seconds, "finish loading", function(snapshot, status)
    local name = snapshot.screen
    if status.inWorld then
      return true
    elseif snapshot.overlay or not name or screens.LOADING[name] then
      return false
    end
    local key = name .. (snapshot.title or "")
    if ONE_TIME[name] and not dismissed_at[key] then
      dismissed_at[key] = system.now()
      ONE_TIME[name](side, snapshot)
    end
    if dismissed_at[key] and system.now() - dismissed_at[key] < FADE_SECONDS then
      return false
    elseif name ~= "TitleScreen" then
      local message = "the %s shows %s, which is left alone"
      timeline.note(message, side.id, screens.describe(snapshot))
    end
    return true
  end)
end

return screens
