-- Be.D.D.'s view of the screen in front, as widgets. Their units are the window's pixels.
local Link = require "mcrun.drivers.bedd.link"
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local task = require "mcrun.core.task"

---@type BeddRoutes
local routes = {}
local screen = { routes = routes }

local POLL_SECONDS, SETTLE_SECONDS = 0.02, 5
local MOST_NODES = 20000
local BUTTONS = { [0] = "left", "right", "middle" }
local NO_SCREEN = { [""] = true, hud_screen = true, in_game_play_screen = true }
local MISSES = { occluded = true, stale_ref = true }

---@class BeddWidget: Widget
---@field ref string
---@field clickable boolean

---Waits for what the game does a few frames after its cause.
---@generic T
---@param look fun(): T
---@param seconds? number
---@return T? found
function screen.soon(look, seconds)
  return task.poll(look, seconds or SETTLE_SECONDS, POLL_SECONDS)
end

---@param name string
---@return string
local function class_name(name)
  return (
    name:gsub("_?(%l)([%l%d]*)", function(first, rest)
      return first:upper() .. rest
    end)
  )
end

---As Java Edition would call it: pause_screen is PauseScreen, and the HUD is no screen.
---@param name string Bedrock's, or the route of an Ore UI page
---@return string?
function screen.name(name)
  if NO_SCREEN[name] then
    return nil
  end
  return name:find("^[%l%d_]+$") and class_name(name) or name:match("^[^?]*")
end

---@param state BeddState
---@return table? view, table? front, string? why_not
local function try_view(state)
  local view = state.link:try { op = "ui", format = "json", maxNodes = MOST_NODES }
  if view.code == "not_ready" then
    return nil, nil, view.error
  end
  Link.demand("ui", view)
  for _, front in ipairs(view.screens) do
    if front.id == view.active then
      local why_not = front.pageError
        or front.ready == false and "it is still being built"
        or front.kind == "unknown" and not NO_SCREEN[front.screen] and "its kind is not known"
        or view.truncated and "it has too many controls"
      return not why_not and view or nil, front, why_not or nil
    end
  end
  return nil, nil, "no screen is in front"
end

---@param node table
---@param depth integer
---@return BeddWidget
local function widget_of(node, depth)
  local widget, value = node.bounds, node.value
  widget.type, widget.ref, widget.depth = class_name(node.role), node.ref, depth
  widget.name = node.name ~= "" and node.name or nil
  widget.label = node.text ~= "" and node.text or widget.name
  widget.value = value ~= json.null and (type(value) == "string" and value or json.encode(value))
    or nil
  widget.active, widget.hovered = node.state.enabled, node.state.hovered
  if node.state.checked ~= json.null then
    widget.checked = node.state.checked
  end
  widget.clickable = node.actions[1] == "click"
  return widget
end

---Groups only lay others out, unless they take a click themselves.
---@param view table
---@param refs string[]
---@param depth integer
---@param widgets BeddWidget[] which it adds to, in the order of painting
local function collect(view, refs, depth, widgets)
  for _, ref in ipairs(refs) do
    local node = view.nodes[ref]
    local is_widget = node.surface == view.active and (node.role ~= "group" or node.actions[1])
    widgets[#widgets + 1] = is_widget and widget_of(node, depth) or nil
    collect(view, node.children, depth + (is_widget and 1 or 0), widgets)
  end
end

---A screen that is read only in part is refused: "no such widget" could not be trusted.
---@param state BeddState
---@return {screen: string?, widgets: BeddWidget[]}
function screen.snapshot(state)
  local view, front, why_not
  screen.soon(function()
    view, front, why_not = try_view(state)
    return view
  end)
  if not view then
    route.refuse(409, "not_ready", "the screen cannot be read: " .. why_not)
  end
  local widgets = json.array()
  collect(view, view.roots, 0, widgets)
  return { screen = screen.name(front.route or front.screen), widgets = widgets }
end

routes["/ui/snapshot"] = screen.snapshot

---@param input table
---@return integer x, integer y
local function read_point(input)
  return math.floor(read.query_number(input, "x")), math.floor(read.query_number(input, "y"))
end

---@param widgets BeddWidget[]
---@param x integer
---@param y integer
---@return BeddWidget? topmost
local function control_at(widgets, x, y)
  for index = #widgets, 1, -1 do
    local widget = widgets[index]
    local right, down = x - widget.x, y - widget.y
    if widget.clickable and right >= 0 and right < widget.w and down >= 0 and down < widget.h then
      return widget
    end
  end
end

routes["/ui/click"] = function(state, input)
  local x, y = read_point(input)
  local button = BUTTONS[read.query_integer(input, "button", 0, #BUTTONS, 0)]
  local seen = screen.snapshot(state)
  local widget = control_at(seen.widgets, x, y)
  if not widget then
    return { screen = seen.screen, clicked = false, reason = "no control is at that point" }
  end
  local data = { screen = seen.screen, hit = widget.type, hitLabel = widget.label, clicked = false }
  if not widget.active then
    data.reason = "it is disabled"
    return data
  end
  -- By its ref, so that the game refuses if it has changed or something covers it.
  local request = { op = "ui", action = "click", ref = widget.ref, button = button }
  request.anchor, request.offsetX, request.offsetY = "top_left", x - widget.x, y - widget.y
  local outcome = state.link:try(request)
  if not MISSES[outcome.code] then
    Link.demand("ui", outcome)
  end
  data.clicked, data.reason = outcome.ok, outcome.error
  return data
end

routes["/ui/hover"] = function(state, input)
  local x, y = read_point(input)
  local open = screen.snapshot(state).screen
  if not open then
    return { hovered = false, reason = "no screen is open" }
  end
  state.link:call { op = "mouse", action = "move", x = x, y = y }
  return { screen = open, hovered = true }
end

---@param state BeddState
---@return string? name of the screen that is open
function screen.current(state)
  return screen.snapshot(state).screen
end

routes["/ui/close"] = function(state)
  local open = screen.current(state)
  -- Escape would open the pause menu.
  if not open then
    return { closed = false, reason = "no screen is open" }
  end
  state.link:call { op = "key", key = "ESC" }
  local has_closed = screen.soon(function()
    return screen.current(state) ~= open
  end)
  return { screen = open, closed = has_closed, reason = not has_closed and "it stays" or nil }
end

return screen
