-- The routes that move a bot.
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"

local routes = {}

local TICK_MS = 50
local MOVED_DISTANCE = 0.05
---A walk counts ticks, and those stand still while the ground is loading.
local WALK_SLACK_SECONDS = 5
local RESPAWN_SECONDS = 10

---@class WalkRequest
---@field to? Point
---@field look? { yaw: number, pitch: number }
---@field duration integer milliseconds
---@field reach number
---@field until_teleported boolean

---@param input table
---@return WalkRequest
local function read_walk(input)
  local to = read.has(input, "to") and read.point(input, "to") or nil
  local modes = { "walk", "teleport", "server-teleport" }
  local mode = read.choice(input, "mode", modes, to and "teleport" or "walk")
  if mode ~= "walk" then
    route.refuse(501, "UNSUPPORTED", ('a bot moves only with mode "walk", not "%s"'):format(mode))
  end
  local walk = {
    to = to,
    look = read.has(input, "look") and read.look(input, "look") or nil,
    duration = read.integer(input, "durationMs", 100, to and 120000 or 5000, to and 5000 or 600),
    reach = read.number(input, "reach", 0, 64, 0.8),
    until_teleported = read.boolean(input, "untilTeleported", false),
  }
  if walk.until_teleported and not to then
    read.refuse("untilTeleported needs to")
  end
  return walk
end

---Stops the player however the wait ends, a cancelled task included.
---@param link BotLink
---@param walk WalkRequest
local function perform(link, walk)
  local player, ticks = link.player, (walk.duration + TICK_MS - 1) // TICK_MS
  if walk.look then
    player:look(walk.look.yaw, walk.look.pitch)
  end
  if walk.to then
    player:walk(ticks, walk.to.x, walk.to.y, walk.to.z, walk.reach, walk.until_teleported)
  else
    player:walk(ticks)
  end
  local _ <close> = setmetatable({}, {
    __close = function()
      if not link.ended then
        player:stop_walking()
      end
    end,
  })
  link:await(function()
    return player:walk_progress() ~= "going"
  end, walk.duration / 1000 + WALK_SLACK_SECONDS)
end

---@param bot BotDriver
routes["/action/move"] = function(bot, input)
  local walk = read_walk(input)
  local link = bot.link
  local player = bot:living_player()
  if player:walk_progress() == "going" then
    route.refuse(409, "BAD_REQUEST", "the player is already walking")
  end
  local before = player:state()
  perform(link, walk)
  local outcome, ticks = link:in_world():walk_progress()
  -- The last step may yet earn a teleport, and the server should know where the player stands.
  link:settle()
  local after = link:in_world():state()

  local from, to = before.position, after.position
  local distance = math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
  local data = {
    mode = "walk",
    from = from,
    to = to,
    steps = ticks,
    durationMs = ticks * TICK_MS,
    horizontalDistance = distance,
    moved = distance > MOVED_DISTANCE,
    yaw = after.yaw,
    pitch = after.pitch,
    teleported = after.displacements > before.displacements,
  }
  if walk.to then
    data.arrived = select(3, player:walk_progress())
    data.stuck = outcome == "stuck"
  end
  return data
end

---@param bot BotDriver
routes["/action/respawn"] = function(bot)
  local link = bot.link
  local player = link:in_world()
  if not player:state().is_dead then
    read.refuse("the player is not dead")
  end
  player:respawn()
  local is_back = link:await(function()
    return player:is_ready() and not player:state().is_dead
  end, RESPAWN_SECONDS)
  if not is_back and not link.ended then
    local detail = { timeoutMs = RESPAWN_SECONDS * 1000 }
    route.refuse(504, "TIMEOUT", "the server did not respawn the player", detail)
  end
  link:settle()
  local state = link:in_world():state()
  return {
    requested = true,
    alive = not state.is_dead,
    health = state.health,
    position = state.position,
  }
end

---@type BotSubject
return { routes = routes, actions = { "move", "respawn" } }
