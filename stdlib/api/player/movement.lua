-- How a player gets about.
local Owner = require "mcrun.test.owner"
local Side = require "mcrun.game.side"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local mishaps = require "mcrun.game.mishaps"
local sides = require "mcrun.api.sides"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---The bounds that the mcdev_probe mod puts on one walk. A bot takes longer ones.
local SHORTEST_WALK_MS, LONGEST_WALK_MS, LONGEST_BOT_WALK_MS = 100, 5000, 120000
local DEFAULT_REACH = 0.3
local WALK_SECONDS = 30
local FOLLOW_DISTANCE = 2
---How far a follower walks before it looks again where the other is, and how often it looks while
---it stands.
local LEG_SECONDS, LOOK_SECONDS = 1, 0.1
local WALK_OPTIONS = {
  timeout = "seconds",
  reach = "number",
  until_teleported = "boolean",
  straight = "boolean",
  sprint = "boolean",
  sneak = "boolean",
}
local FOLLOW_OPTIONS =
  { timeout = "seconds", distance = "number", duration = "seconds", sprint = "boolean" }

---@class PlayerMovement: SideHandle
local Player = {}

---@param point Point
---@return string
local function place(point)
  return ("%.1f %.1f %.1f"):format(point.x, point.y, point.z)
end

---Walks for as long as one request may take.
---@param side Side
---@param body table
---@param seconds number
---@return table data
local function walk(side, body, seconds)
  if side.driver.pass and side.polled and (body.sprint or body.sneak) then
    errors.raise(
      "unsupported",
      "the probe of %s only walks; the bot driver sprints and sneaks",
      side.id
    )
  end
  -- A teleport between two requests would go unseen.
  local is_short = side.driver.pass and (side.polled or not body.untilTeleported)
  local longest = is_short and LONGEST_WALK_MS or LONGEST_BOT_WALK_MS
  body.mode = "walk"
  body.durationMs = math.max(SHORTEST_WALK_MS, math.ceil(math.min(seconds * 1000, longest)))
  local request = { method = "POST", path = "/action/move", body = json.encode(body) }
  request.timeout = Side.DEFAULT_TIMEOUT + body.durationMs / 1000
  local data = calls.send(side, request).data
  if data.arrived == nil and body.untilTeleported then
    errors.raise(
      "unsupported",
      "the probe of %s does not report teleports; the bot driver does",
      side.id
    )
  elseif data.arrived == nil then
    local x, _, z = table.unpack(body.to)
    data.arrived = (data.to.x - x) ^ 2 + (data.to.z - z) ^ 2 <= body.reach ^ 2
  end
  return data
end

---@param data table of a walk
---@return string? problem that walking on would not solve
local function obstacle_in(data)
  local no_way = data.noWay
  return mishaps.unexpected()
    or data.teleported and "was teleported on the way"
    or data.mounted and "was seated on an entity on the way"
    or data.stuck and "is stuck"
    or no_way and ("found no way: %s (it can get as near as %s)"):format(
      no_way.reason,
      place(no_way.nearest)
    )
    or nil
end

---Finds its way there, and raises unless it arrives. With `straight` or `until_teleported`, or
---behind a real client's probe, it walks in a straight line.
---@param x number
---@param y number
---@param z number
---@param options? {timeout?: number, reach?: number, until_teleported?: boolean, straight?: boolean, sprint?: boolean, sneak?: boolean}
function Player:walk_to(x, y, z, options)
  options = arguments.options(options, WALK_OPTIONS, "walk_to")
  local side = sides.resolve(self)
  local body = {
    to = arguments.point(x, y, z),
    reach = options.reach or DEFAULT_REACH,
    untilTeleported = options.until_teleported or nil,
    findPath = not (options.straight or options.until_teleported or side.driver.pass) or nil,
    sprint = options.sprint or nil,
    sneak = options.sneak or nil,
  }
  local timeout = options.timeout or body.findPath and WALK_SECONDS or waits.DEFAULT_TIMEOUT
  local goal, deadline = body.untilTeleported and "teleported" or "arrived", task.now() + timeout
  local data
  repeat
    data = walk(side, body, deadline - task.now())
  until data[goal] or obstacle_in(data) or task.now() >= deadline
  if data[goal] then
    return
  end
  local problem = obstacle_in(data)
    or data.arrived and "got there, but was not teleported within " .. text.duration(timeout)
    or "did not get there within " .. text.duration(timeout)
  local message = "%s walked to %s %s %s and %s; it stands at %s"
  errors.raise("script", message, side.id, x, y, z, problem, place(data.to))
end

---@param player Player
---@param target Player|Entity|EntityLocator
---@param timeout number
---@return Entity
local function find_leader(player, target, timeout)
  local is_player = getmetatable(target) == getmetatable(player)
  local wanted = is_player and { type = "player", name = target.name } or target
  local leader = waits.poll(timeout, function()
    return player:entities(wanted --[[@as EntityLocator]])[1]
  end)
  if not leader then
    errors.raise("script", "%s sees nobody like %s to follow", player.id, checks.show(wanted))
  end
  return leader --[[@as Entity]]
end

---Goes after another player or an entity until it is within `distance`, and with `duration` keeps
---up for that long. Raises if it loses sight of it, or has not caught up by the timeout.
---@param target Player|Entity|EntityLocator
---@param options? {timeout?: number, distance?: number, duration?: number, sprint?: boolean}
---@return Entity leader as it was last seen
function Player:follow(target, options)
  ---@cast self Player
  arguments.check(target, "table", "what to follow")
  options = arguments.options(options, FOLLOW_OPTIONS, "follow")
  local side, distance = sides.resolve(self), options.distance or FOLLOW_DISTANCE
  local timeout = options.timeout or WALK_SECONDS
  local leader = find_leader(self, target, math.min(timeout, waits.DEFAULT_TIMEOUT))
  local name = rawget(leader, "name") or leader.type
  local finish = task.now() + (options.duration or 0)
  local passing_problem
  while leader.distance > distance or task.now() < finish do
    if leader.distance > distance then
      local at = leader.position
      local data = walk(side, {
        to = { at.x, at.y, at.z },
        reach = math.max(distance - 1, DEFAULT_REACH),
        findPath = not side.driver.pass or nil,
        sprint = options.sprint or nil,
      }, LEG_SECONDS)
      -- A leader that is in the air or behind a door now may not stay there.
      passing_problem = obstacle_in(data)
    else
      task.sleep(math.min(LOOK_SECONDS, finish - task.now()))
    end
    local seen = self:entities(leader)[1]
    local problem = mishaps.unexpected() or not seen and "lost sight of it" or nil
    leader = seen or leader
    if not problem and leader.distance > distance and task.now() >= finish + timeout then
      problem = passing_problem or ("did not catch up within " .. text.duration(timeout))
    end
    if problem then
      local message = "%s followed %s and %s; it was last seen at %s"
      errors.raise("script", message, side.id, name, problem, place(leader.position))
    end
  end
  return leader
end

---Turns the player's eyes to a point.
---@param x number
---@param y number
---@param z number
---@return {yaw: number, pitch: number}
function Player:look_at(x, y, z)
  return calls.post(sides.resolve(self), "/action/look", { at = arguments.point(x, y, z) })
end

---Jumps once, and returns when the player has landed.
---@return {height: number, from: Point, to: Point, onGround: boolean, teleported: boolean}
function Player:jump()
  return calls.post(sides.resolve(self), "/action/jump")
end

---Gets off what it rides, and raises if the server does not let it.
---@return {vehicle: integer, position: Point}
function Player:dismount()
  return calls.post(sides.resolve(self), "/action/dismount")
end

---Sneaks until `sneak(false)`, or the end of the test.
---@param sneaks? boolean
function Player:sneak(sneaks)
  local side = sides.resolve(self)
  sneaks = sneaks == nil or arguments.check(sneaks, "boolean", "sneak's argument")
  calls.post(side, "/action/sneak", { sneak = sneaks })
  if sneaks then
    Owner.current().closers[
      function()
        -- A player that has left in the meantime has no key to let go of.
        pcall(calls.post, side, "/action/sneak", { sneak = false })
      end
    ] =
      true
  end
end

return Player
