-- Where players go, as `position` events for the report's map.
local capture = require "mcrun.game.capture"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"

local trails = {}

local LEAST_PAUSE_SECONDS = 0.1
---The more players there are, the less often each is looked at.
local LOOKS_A_SECOND = 500
local CLIENT_SECONDS = 0.5
local LEAST_MOVE, LEAST_TURN = 0.1, 10

---@class Whereabouts
---@field position Point
---@field yaw? number
---@field dimension? string
---@field displacements? integer how often the server has moved the player

---@type table<string, Side>
local sides = {}
---@type table<Side, Whereabouts> as last noted in this test
local noted = {}
---@type table<Side, Task> the last question to each real client
local asking = setmetatable({}, { __mode = "k" })
---@type Task?
local follower

---@param number number
---@return number
local function rounded(number)
  return (number * 100 + 0.5) // 1 / 100
end

---@param last Whereabouts
---@param now Whereabouts
---@return boolean
local function is_news(last, now)
  local from, to = last.position, now.position
  return math.abs(to.x - from.x) + math.abs(to.y - from.y) + math.abs(to.z - from.z) >= LEAST_MOVE
    or math.abs((now.yaw or 0) - (last.yaw or 0)) >= LEAST_TURN
    or now.dimension ~= last.dimension
end

---@param side Side
---@param now Whereabouts
local function note(side, now)
  local last = noted[side]
  if last and not is_news(last, now) then
    last.displacements = now.displacements
    return
  end
  noted[side] = now
  timeline.emit {
    kind = "position",
    side = side.id,
    x = rounded(now.position.x),
    y = rounded(now.position.y),
    z = rounded(now.position.z),
    yaw = now.yaw and now.yaw // 1,
    dimension = now.dimension,
    first = not last or nil,
    jump = last and last.displacements ~= now.displacements or nil,
  }
end

---A client that cannot tell raises here, which leaves a gap in its trail and nothing else.
---@param side Side
local function ask(side)
  task.sleep(CLIENT_SECONDS)
  local status = capture.peek(side, "/status")
  note(side, {
    position = { x = status.playerPosX + 0, y = status.playerPosY + 0, z = status.playerPosZ + 0 },
    yaw = tonumber(tostring(status.playerRot):match("^[^,]+")),
    dimension = type(status.dimension) == "string" and status.dimension or nil,
  })
end

---A bot knows where it is, so nothing is sent or waited for.
---@param side? Side
local function look_at(side)
  local link = side and side.player and side.state and side.state.link
  if not side or not link then
    return
  elseif side.driver.name == "bot" then
    if not link.ended and link.player:is_ready() then
      note(side, link.player:state())
    end
  elseif side.driver.name == "probe" and not side.broken then
    local is_waiting = asking[side] and not asking[side].results
    asking[side] = is_waiting and asking[side] or task.spawn(ask, side)
  end
end

---@return integer count of sides
function trails.look()
  local count = 0
  for _, side in pairs(sides) do
    count = count + 1
    look_at(side)
  end
  return count
end

local function follow()
  timeline.on("teleport", function(event)
    look_at(sides[event.side])
  end)
  while true do
    task.sleep(math.max(trails.look() / LOOKS_A_SECOND, LEAST_PAUSE_SECONDS))
  end
end

---Begins every player's trail anew, so that a test's map needs no other test's events.
---@param game Game
function trails.begin(game)
  sides, noted = game.sides, {}
  follower = follower or task.spawn(follow)
  trails.look()
end

return trails
