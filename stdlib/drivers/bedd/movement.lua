-- Turning and walking, through the game's own input.
local errors = require "mcrun.core.errors"
local player = require "mcrun.drivers.bedd.player"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local screen = require "mcrun.drivers.bedd.screen"
local space = require "mcrun.game.space"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"

---@type BeddRoutes
local routes = {}

local STEP_SECONDS = 0.025
---Input runs out unless it is sent again, so a walk that is cancelled ends by itself.
local INPUT_MS = 300
local LONGEST_WALK_MS = 120000
local DEFAULT_WALK_MS, DEFAULT_REACH = 1000, 0.8
---Within this many blocks the stick is eased, or the player would slide past the goal.
local BRAKING_DISTANCE, GENTLEST_PUSH = 1.5, 0.35
local COURSE_DEGREES = 3
local LEAST_MOVE, STUCK_TICKS = 0.05, 20

---@param state BeddState
---@return table world, Point feet
local function in_world(state)
  local world = player.world(state)
  local feet = player.feet(world)
  if not feet then
    route.refuse(409, "not_in_level", "the client is in no world")
  end
  return world, feet --[[@as Point]]
end

---@param from Point
---@param to Point
---@return number
local function yaw_towards(from, to)
  return math.deg(math.atan(from.x - to.x, to.z - from.z))
end

---@param state BeddState
---@param look {yaw: number, pitch: number}
---@return {yaw: number, pitch: number} as it has become
local function turn(state, look)
  local turned = state.link:call { op = "look", yaw = look.yaw, pitch = look.pitch }
  return { yaw = turned.yaw, pitch = turned.pitch }
end

routes["/action/look"] = function(state, input)
  if not read.has(input, "at") then
    return turn(state, read.look(input, "look"))
  end
  local at = read.point(input, "at")
  local eye = in_world(state).player.eye
  local pitch = math.deg(math.atan(eye.y - at.y, space.distance_on_map(eye, at)))
  return turn(state, { yaw = yaw_towards(eye, at), pitch = pitch })
end

---@class BeddWalk
---@field goal? Point
---@field reach number
---@field seconds number
---@field sprint boolean
---@field sneak boolean

---@param input table
---@return BeddWalk
local function read_walk(input)
  local goal = read.has(input, "to") and read.point(input, "to") or nil
  local modes = { "walk", "teleport", "server-teleport" }
  local mode = read.choice(input, "mode", modes, goal and "teleport" or "walk")
  local walk = {
    goal = goal,
    reach = read.number(input, "reach", 0, 64, DEFAULT_REACH),
    seconds = read.integer(input, "durationMs", 0, LONGEST_WALK_MS, DEFAULT_WALK_MS) / 1000,
    sprint = read.boolean(input, "sprint", false),
    sneak = read.boolean(input, "sneak", false),
  }
  local lacking = mode ~= "walk" and "teleport; its server's tp does"
    or read.boolean(input, "untilTeleported", false) and "report teleports; the bot driver does"
    or read.boolean(input, "findPath", false) and "find paths; the bot driver does"
  if lacking then
    errors.raise("unsupported", "the bedd driver does not %s", lacking)
  end
  return walk
end

---@param state BeddState
---@param walk BeddWalk
---@param world table
---@param feet Point
local function step(state, walk, world, feet)
  -- The game would take the input, and do nothing with it.
  if world.showingMenu then
    route.refuse(409, "busy", ("%s is open"):format(screen.name(world.topScreen)))
  end
  local push, rotation = 1, world.player.rot
  if walk.goal then
    local yaw = yaw_towards(feet, walk.goal)
    if math.abs((yaw - rotation.yaw + 180) % 360 - 180) > COURSE_DEGREES then
      state.link:call { op = "input", ttlMs = 0 }
      turn(state, { yaw = yaw, pitch = rotation.pitch })
    end
    push = math.max(
      GENTLEST_PUSH,
      math.min(space.distance_on_map(feet, walk.goal) / BRAKING_DISTANCE, 1)
    )
  end
  state.link:call {
    op = "input",
    move = { x = 0, z = push },
    sprint = walk.sprint and push == 1,
    sneak = walk.sneak,
    ttlMs = INPUT_MS,
  }
end

routes["/action/move"] = function(state, input)
  local walk, began = read_walk(input), system.now()
  if read.has(input, "look") then
    turn(state, read.look(input, "look"))
  end
  local world, from = in_world(state)
  local feet, progress, is_stuck = from, { feet = from, tick = world.tick }, false
  local function has_arrived()
    return walk.goal and space.distance_on_map(feet, walk.goal) <= walk.reach
  end
  while not has_arrived() and not is_stuck and system.now() - began < walk.seconds do
    step(state, walk, world, feet)
    task.sleep(STEP_SECONDS)
    world, feet = in_world(state)
    -- To creep along a wall is no progress.
    local mark = walk.goal or from
    if
      math.abs(space.distance_on_map(mark, feet) - space.distance_on_map(mark, progress.feet))
      >= LEAST_MOVE
    then
      progress = { feet = feet, tick = world.tick }
    end
    is_stuck = world.tick - progress.tick >= STUCK_TICKS
  end
  state.link:call { op = "input", ttlMs = 0 }
  return {
    mode = "walk",
    from = from,
    to = feet,
    durationMs = math.floor((system.now() - began) * 1000),
    horizontalDistance = space.distance_on_map(from, feet),
    moved = space.distance_on_map(from, feet) >= LEAST_MOVE,
    arrived = has_arrived(),
    stuck = is_stuck,
  }
end

return routes
