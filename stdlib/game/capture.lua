-- What each side shows when a test fails: its state and a picture. None of it can fail the test.
local artifacts = require "mcrun.core.artifacts"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local capture = {}

local STATE_SECONDS, PICTURE_SECONDS = 0.5, 3
local GROUND_BLOCKS = 128

---Only routes that read. On a real client, /player/inventory opens a screen.
local SERVER_ROUTES = { "/status" }
local CLIENT_ROUTES = { "/status", "/player/state", "/ui/snapshot" }
local BOT_ROUTES =
  { "/status", "/player/state", "/player/inventory", "/window", "/ui/snapshot", "/entity/list" }

---Asks past the side, so that the request is no part of the test or of its steps.
---@param side Side
---@param route string
---@return table data
function capture.peek(side, route)
  if side.driver.routes then
    return side.driver.routes[route](side.state, {})
  end
  local answer, problem = side.state.link:get(route)
  if not answer or answer.status ~= 200 or type(answer.data) ~= "table" then
    errors.raise("script", "%s", problem or answer)
  end
  return answer.data
end

---@param seconds number
---@param body function
---@return string? problem
local function attempt(seconds, body)
  local _, failure = xpcall(function()
    if not task.within(seconds, body) then
      errors.raise("script", "no answer within %s", text.duration(seconds))
    end
  end, errors.catch)
  return failure and failure.message
end

---@param side Side
---@param route string
---@return boolean answered
local function note_state(side, route)
  local data
  local problem = attempt(STATE_SECONDS, function()
    data = json.encode(capture.peek(side, route))
  end)
  timeline.emit { kind = "state", side = side.id, route = route, data = data, error = problem }
  return not problem
end

---@param side Side
local function take_picture(side)
  local problem = attempt(PICTURE_SECONDS, function()
    local data = capture.peek(side, "/screenshot")
    local png = data.png or files.read(tostring(data.path))
    if not png or not text.starts_with(png, "\x89PNG") then
      errors.raise("script", "its file cannot be read here (%s)", data.path)
    end
    artifacts.screenshot(side.id .. " at the failure", png --[[@as string]], side.id, data.rendered)
  end)
  if problem then
    timeline.emit { kind = "state", side = side.id, route = "/screenshot", error = problem }
  end
end

---The ground around a bot, for the report's map to draw the trails on: a picture, and then an
---event that places it.
---@param side Side
local function chart_ground(side)
  local state = side.state.link:in_world():state()
  local x = math.floor(state.position.x) - GROUND_BLOCKS // 2
  local z = math.floor(state.position.z) - GROUND_BLOCKS // 2
  local png = require("mcrun.drivers.bot.pictures").tile(side.state, x, z, GROUND_BLOCKS)
  if png then
    artifacts.screenshot("around " .. side.id, png, side.id, true, { role = "ground" })
    timeline.emit {
      kind = "terrain",
      x = x,
      z = z,
      blocks = GROUND_BLOCKS,
      dimension = state.dimension,
    }
  end
end

---A side that does not answer the first question is asked no more.
---@param side Side
local function capture_side(side)
  local driver = side.driver
  local is_client, is_bot = side.player ~= nil or side.id == "client", driver.name == "bot"
  for index, route in ipairs(is_bot and BOT_ROUTES or is_client and CLIENT_ROUTES or SERVER_ROUTES) do
    local is_served = not driver.routes or driver.routes[route]
    if is_served and not note_state(side, route) and index == 1 then
      return
    end
  end
  if is_client and (not driver.routes or driver.routes["/screenshot"]) then
    take_picture(side)
  end
  if is_bot then
    attempt(STATE_SECONDS, function()
      chart_ground(side)
    end)
  end
end

---@param sides Side[]
function capture.failure(sides)
  local bodies = {}
  for _, side in ipairs(sides) do
    if side.state and not side.broken then
      bodies[#bodies + 1] = function()
        capture_side(side)
      end
    end
  end
  task.all(bodies)
end

return capture
