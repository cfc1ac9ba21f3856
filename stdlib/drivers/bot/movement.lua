-- The routes that move a bot.
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local space = require "mcrun.game.space"

local routes = {}

local TICK_MS = 50
local MOVED_DISTANCE = 0.05
---A walk counts ticks, and those stand still while the ground is loading.
local WALK_SLACK_SECONDS = 5
local RESPAWN_SECONDS = 10
local JUMP_SECONDS = 10
local TAKE_OFF_SECONDS = 2
---How near the place asked for a teleport must end.
local TELEPORT_MARGIN = 0.5
---A server that answers no barrier gets this long to object.
local OBJECTION_SECONDS = 0.25
local COMMAND_SECONDS = 1
local DISMOUNT_SECONDS = 2

---@class WalkRequest
---@field to? Point
---@field duration integer milliseconds
---@field reach number
---@field until_teleported boolean
---@field find_path boolean
---@field sprint boolean
---@field sneak boolean

---@param input table
---@return WalkRequest
local function read_walk(input)
  local to = read.has(input, "to") and read.point(input, "to") or nil
  local walk = {
    to = to,
    duration = read.integer(input, "durationMs", 100, to and 120000 or 5000, to and 5000 or 600),
    reach = read.number(input, "reach", 0, 64, 0.8),
    until_teleported = read.boolean(input, "untilTeleported", false),
    find_path = read.boolean(input, "findPath", false),
    sprint = read.boolean(input, "sprint", false),
    sneak = read.boolean(input, "sneak", false),
  }
  if walk.until_teleported and not to then
    read.refuse("untilTeleported needs to")
  elseif walk.find_path and not to then
    read.refuse("findPath needs to")
  elseif walk.sprint and walk.sneak then
    read.refuse("a player cannot both sprint and sneak")
  end
  return walk
end

---The player, alive and not walking, once it has turned as the input says.
---@param bot BotDriver
---@param input table
---@return HostBot
local function prepare(bot, input)
  local look = read.has(input, "look") and read.look(input, "look")
  local player = bot:living_player()
  if player:walk_progress() == "going" then
    route.refuse(409, "BAD_REQUEST", "the player is already walking")
  elseif look then
    player:look(look.yaw, look.pitch)
  end
  return player
end

---The same, for what takes legs.
---@param bot BotDriver
---@param input table
---@return HostBot
local function prepare_on_foot(bot, input)
  local vehicle = bot:living_player():vehicle()
  if vehicle then
    local message = "the player rides entity %d, and a bot does not steer; dismount first"
    route.refuse(409, "BAD_REQUEST", message:format(vehicle))
  end
  return prepare(bot, input)
end

---@param player HostBot
---@param to Point
---@return string? problem that the place itself has
local function judge_target(player, to)
  local x, y, z = math.floor(to.x), math.floor(to.y), math.floor(to.z)
  local has_footing = false
  for level = y + 1, y - 2, -1 do
    local obstacle = player:hindrance(x, level, z)
    local name = select(2, player:block(x, level, z)) or "an unknown block"
    if obstacle == "harmful" then
      return ("the %s there would hurt"):format(name)
    elseif obstacle == "solid" and level > y then
      return ("%s is in the way there"):format(name)
    elseif obstacle == "solid" then
      return nil
    end
    has_footing = has_footing or obstacle ~= nil
  end
  return not has_footing and "there is nothing to stand on there" or nil
end

---@param player HostBot
---@param door? Point
---@return string? problem
local function blame_door(player, door)
  if not door then
    return nil
  end
  local name = select(2, player:block(door.x, door.y, door.z)) or "door"
  return ("the server did not open the %s at %s"):format(name, space.words(door))
end

---@param player HostBot
---@param to Point
---@return {reason: string, nearest: Point}
local function explain_no_way(player, to)
  local search = player:search()
  local reason = search.outcome == "partial" and "the server has not sent the terrain on the way"
    or search.outcome == "too hard" and "the search gave up after half a million places"
    or judge_target(player, to)
    or blame_door(player, search.locked)
    or "walls, drops or dangers cut it off"
  return { reason = reason, nearest = search.nearest }
end

---Stops the player however the wait ends, a cancelled task included.
---@param link BotLink
---@param walk WalkRequest
local function perform(link, walk)
  local player, ticks = link.player, (walk.duration + TICK_MS - 1) // TICK_MS
  if walk.to then
    player:walk(ticks, walk, walk.to.x, walk.to.y, walk.to.z, walk.reach)
  else
    player:walk(ticks, walk)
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

---@type table<string, fun(bot: BotDriver, input: table): table>
local modes = {}

function modes.walk(bot, input)
  local walk, link = read_walk(input), bot.link
  local player = prepare_on_foot(bot, input)
  local before = player:state()
  perform(link, walk)
  local outcome, ticks = link:in_world():walk_progress()
  -- The last step may yet earn a teleport, and the server should know where the player stands.
  link:settle()
  local after = link:in_world():state()

  local from, to = before.position, after.position
  local distance = space.distance_on_map(from, to)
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
    mounted = player:vehicle() and true,
  }
  if walk.to then
    data.arrived = select(3, player:walk_progress())
    data.stuck = outcome == "stuck"
  end
  if walk.find_path then
    data.searches = player:search().searches
    data.noWay = outcome == "no way" and explain_no_way(player, walk.to) or nil
  end
  return data
end

---@param from Point
---@param to Point
---@param after Point
---@return table data
local function describe_teleport(from, to, after)
  local miss, drift = space.distance_on_map(to, after), after.y - to.y
  return { from = from, to = to, horizontalError = miss, verticalDrift = drift }
end

---Where the server last put each player. Only that shows a refusal, since the player may fall from
---a place that the server has accepted.
---@type table<BotLink, Point>
local corrections = setmetatable({}, { __mode = "k" })

local function note_correction(_, link, fields)
  corrections[link] = { x = fields.x, y = fields.y, z = fields.z }
end

function modes.teleport(bot, input)
  local to, link = read.point(input, "to"), bot.link
  local player = prepare_on_foot(bot, input)
  local from, before = player:state().position, corrections[link]
  player:claim_position(to.x, to.y, to.z)
  if not link:settle() then
    link:await(function() end, OBJECTION_SECONDS)
  end
  local after = link:in_world():state()
  local data = describe_teleport(from, to, after.position)
  data.mode, data.serverAccepted = "teleport", corrections[link] == before
  data.after = { position = after.position, onGround = after.on_ground }
  if not data.serverAccepted then
    data.snappedBack = space.distance_on_map(from, after.position) <= TELEPORT_MARGIN
    data.hint = 'the server moved the player elsewhere; try mode "server-teleport" or "walk"'
  end
  return data
end

modes["server-teleport"] = function(bot, input)
  local to, link = read.point(input, "to"), bot.link
  local player = prepare(bot, input)
  local from, before = player:state().position, corrections[link]
  player:command(("tp %s %.4f %.4f %.4f"):format(bot.options.name, to.x, to.y, to.z))
  link:settle()
  link:await(function()
    return corrections[link] ~= before
  end, COMMAND_SECONDS)
  link:in_world()
  local place = corrections[link] ~= before and corrections[link] or player:state().position
  local data = describe_teleport(from, to, place)
  data.mode, data.serverPosition = "server-teleport", place
  data.applied = data.horizontalError <= TELEPORT_MARGIN
    and math.abs(data.verticalDrift) <= TELEPORT_MARGIN
  data.hint = not data.applied and "the player sends /tp itself, so it must be an operator" or nil
  return data
end

---@param bot BotDriver
routes["/action/move"] = function(bot, input)
  local names = { "walk", "teleport", "server-teleport" }
  local mode = read.choice(input, "mode", names, read.has(input, "to") and "teleport" or "walk")
  return modes[mode](bot, input)
end

---@param bot BotDriver
routes["/action/look"] = function(bot, input)
  if read.has(input, "at") == read.has(input, "look") then
    read.refuse("give either at or look")
  end
  local at = read.has(input, "at") and read.point(input, "at")
  local player = prepare(bot, input)
  if at then
    player:look_at(at.x, at.y, at.z)
  end
  bot.link:settle()
  local state = bot.link:in_world():state()
  return { yaw = state.yaw, pitch = state.pitch }
end

---@param bot BotDriver
routes["/action/sneak"] = function(bot, input)
  local sneaks = read.boolean(input, "sneak", true)
  bot:living_player():sneak(sneaks)
  bot.link:settle()
  return { sneaking = sneaks }
end

---@param bot BotDriver
routes["/action/jump"] = function(bot)
  local link, player = bot.link, prepare_on_foot(bot, {})
  local function stands()
    return player:state().on_ground
  end
  if not link:await(stands, TAKE_OFF_SECONDS) then
    link:in_world()
    read.refuse("the player is not on the ground")
  end
  local before = player:state()
  local peak = before.position.y
  local function await_footing(on_ground, seconds)
    return link:await(function()
      local state = player:state()
      local is_interrupted = state.displacements > before.displacements or state.is_dead
      peak = is_interrupted and peak or math.max(peak, state.position.y)
      return is_interrupted or state.on_ground == on_ground
    end, seconds)
  end
  link:in_world():jump()
  if not await_footing(false, TAKE_OFF_SECONDS) then
    link:in_world()
    read.refuse("the player cannot jump here")
  end
  await_footing(true, JUMP_SECONDS)
  link:settle()
  local after = link:in_world():state()
  return {
    from = before.position,
    to = after.position,
    height = peak - before.position.y,
    onGround = after.on_ground,
    teleported = after.displacements > before.displacements,
  }
end

---Holds the sneak key until the server lets the player off.
---@param bot BotDriver
routes["/action/dismount"] = function(bot)
  local link, player = bot.link, bot:living_player()
  local vehicle, was_sneaking = player:vehicle(), player:is_sneaking()
  if not vehicle then
    read.refuse("the player is not riding anything")
  end
  do
    player:sneak(true)
    local _ <close> = setmetatable({}, {
      __close = function()
        if not link.ended and player:is_ready() then
          player:sneak(was_sneaking)
        end
      end,
    })
    link:await(function()
      return player:vehicle() ~= vehicle
    end, DISMOUNT_SECONDS)
  end
  link:settle()
  if link:in_world():vehicle() == vehicle then
    route.refuse(409, "BAD_REQUEST", ("the server keeps the player on entity %d"):format(vehicle))
  end
  return { vehicle = vehicle, position = player:state().position }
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
return {
  routes = routes,
  actions = { "move", "look", "sneak", "jump", "dismount", "respawn" },
  events = { teleport = note_correction },
}
