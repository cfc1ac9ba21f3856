-- Where a Bedrock client is, how it gets there, and what it sees.
local Link = require "mcrun.drivers.bedd.link"
local bundle = require "mcrun.host.bundle"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local screen = require "mcrun.drivers.bedd.screen"
local space = require "mcrun.game.space"

---@type BeddRoutes
local routes = {}
local player = { routes = routes }

local DEFAULT_ADDRESS = { host = "127.0.0.1", port = 19132 }
---Under a request's own limit, so that the game's reason arrives first.
local JOIN_SECONDS = 25
---A picture is scaled down to fit, and its pixels are then no longer the pointer's.
local WIDEST = 16384

---@param state BeddState
---@return table world the reply of that op
function player.world(state)
  local stayed, world = state.stays, state.link:call { op = "world" }
  if stayed and state.stays and not world.inLevel then
    state.stays = nil
    state.side:lost(("it is out of the world, and shows %s"):format(world.topScreen))
  end
  return world
end

---Be.D.D. tells only where the eyes are.
---@param world table
---@return Point? feet nil outside a world
function player.feet(world)
  local eye = type(world.player) == "table" and world.player.eye
  -- The game's numbers have single precision, and the ground at 64 must not be 63.999997.
  return eye and { x = eye.x, y = ((eye.y - space.EYE_HEIGHT) * 1e4 + 0.5) // 1 / 1e4, z = eye.z }
    or nil
end

---Notes what an op is about to cause.
---@param state BeddState
---@param request table
function player.foresee(state, request)
  if request.op == "join" and request.host ~= nil then
    state.stays, state.side.has_strayed = nil, state.address ~= nil
  elseif request.op == "close" then
    state.stays, state.is_closing, state.side.broken = nil, true, true
  end
end

---Returns when the client stands in that server's world.
---@param state BeddState
---@param address Address
---@param seconds number
function player.join(state, address, seconds)
  local request = { op = "join", host = address.host, port = address.port, wait = true }
  request.timeoutMs = math.ceil(seconds * 1000)
  player.foresee(state, request)
  local joined = state.link:try(request)
  if not joined.ok then
    joined.error = ("cannot join %s:%d: %s"):format(address.host, address.port, joined.error)
  end
  Link.demand("join", joined)
  -- The world's first tick comes after the join.
  if not screen.soon(function()
    return player.feet(player.world(state))
  end, seconds) then
    route.refuse(504, "timeout", "the client joined, but has no player")
  end
  local home = state.address
  state.stays = true
  state.side.has_strayed = home and (home.host ~= address.host or home.port ~= address.port)
end

routes["/status"] = function(state)
  local world = player.world(state)
  local feet = player.feet(world)
  local status = { inWorld = feet ~= nil, screen = screen.name(world.topScreen) }
  if feet then
    status.player, status.position = state.side.player, feet
    status.playerPosX, status.playerPosY, status.playerPosZ = feet.x, feet.y, feet.z
    status.playerPos = ("%.2f,%.2f,%.2f"):format(feet.x, feet.y, feet.z)
    status.playerRot = ("%.1f,%.1f"):format(world.player.rot.yaw, world.player.rot.pitch)
  end
  return status
end

routes["/connect"] = function(state, input)
  local default = state.address or DEFAULT_ADDRESS
  local host = read.text(input, "host", default.host)
  local port = read.query_integer(input, "port", 1, 65535, default.port)
  if player.world(state).inLevel then
    return { alreadyInWorld = true, inWorld = true }
  end
  player.join(state, { host = host, port = port }, JOIN_SECONDS)
  return { host = host, port = port, connecting = true, inWorld = true }
end

routes["/world/leave"] = function(state)
  if not player.world(state).inLevel then
    return { left = false, reason = "the client is in no world" }
  end
  local request = { op = "join", host = json.null, wait = true, timeoutMs = JOIN_SECONDS * 1000 }
  player.foresee(state, request)
  state.link:call(request)
  return { left = true }
end

routes["/quit"] = function(state)
  local request = { op = "close" }
  player.foresee(state, request)
  state.link:call(request)
  return { quitting = true }
end

routes["/screenshot"] = function(state, input)
  local width = read.query_integer(input, "width", 1, WIDEST, WIDEST)
  -- The picture keeps its shape, so a height is only checked.
  read.query_integer(input, "height", 1, WIDEST, WIDEST)
  local shot = state.link:call { op = "screenshot", format = "png", maxWidth = width }
  local png = type(shot.data) == "string" and bundle.from_base64(shot.data)
  if not png or not png:find("^\x89PNG") then
    errors.raise("script", "what %s gave for a screenshot is no PNG", state.side.id)
  end
  return { png = png, width = shot.width, height = shot.height }
end

return player
