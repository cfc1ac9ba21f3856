-- The bedd driver: a Bedrock client or server, through Be.D.D.'s WebSocket.
local Link = require "mcrun.drivers.bedd.link"
local Side = require "mcrun.game.side"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local player = require "mcrun.drivers.bedd.player"
local reply = require "mcrun.game.reply"
local route = require "mcrun.game.route"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local PROTOCOL = 2
local GREETING_SECONDS = 10
local WATCH_SECONDS = 0.25

---@class BeddOptions
---@field endpoint BeddEndpoint
---@field address? Address of the server that a client is meant to be on
---@field is_ours? boolean mcrun started it

---@class BeddState: BeddOptions
---@field side Side
---@field link BeddLink
---@field stays? boolean it is on a server that mcrun joined, so leaving is a kick
---@field is_closing? boolean
---@field watcher? Task

---@class Request
---@field fields? table the body, where it was not text to begin with

---@alias BeddRoutes table<string, fun(state: BeddState, input: table): table>

---A client closes itself unless a manager is attached. With mcrun as that, it also closes when
---mcrun is killed. The manager window keeps the games that it has.
---@param link BeddLink
local function manage(link)
  if not link:call({ op = "manager" }).attached then
    link:call { op = "manager", action = "attach" }
  end
end

---@param link BeddLink
---@param options BeddOptions
---@return string? problem
local function greet(link, options)
  local endpoint = options.endpoint
  local pong, problem = link:exchange('{"op":"ping"}', GREETING_SECONDS)
  if not pong then
    return problem
  elseif pong.protocol ~= PROTOCOL then
    return ("it speaks Be.D.D.'s protocol %s, and mcrun speaks %d"):format(pong.protocol, PROTOCOL)
  elseif pong.pid ~= endpoint.pid then
    return ("process %s answers there, not %d"):format(pong.pid, endpoint.pid)
  elseif options.is_ours and endpoint.kind == "client" then
    manage(link)
  end
end

---Be.D.D. tells of nothing by itself.
---@param state BeddState
local function watch(state)
  while true do
    task.sleep(WATCH_SECONDS)
    if state.stays then
      player.world(state)
    end
  end
end

---@param side Side
---@param options BeddOptions
---@return BeddState? state, string? problem
local function open(side, options)
  local link, problem = Link.open(options.endpoint)
  if not link then
    return nil, problem
  end
  local _ <close> = task.on_exit(function()
    if not link.on_end then
      link:close()
    end
  end)
  problem = greet(link, options)
  if problem then
    return nil, problem
  end
  function link.on_end(why)
    side:crashed(("the %s stopped answering: %s"):format(side.id, why))
  end
  local state = tables.merge({ side = side, link = link }, options)
  state.watcher = options.endpoint.kind == "client" and task.spawn(watch, state) or nil
  return state
end

---@param state BeddState
local function close(state)
  if state.watcher then
    state.watcher:cancel()
  end
  state.link:close()
end

---@param state BeddState
local function sync(state)
  local answered = task.within(Side.DEFAULT_TIMEOUT, function()
    if state.link:exchange('{"op":"ping"}') and state.stays then
      player.world(state)
    end
  end)
  if not answered then
    state.link:close()
    state.side:unreachable("no reply within " .. text.duration(Side.DEFAULT_TIMEOUT))
  end
end

---Any op, with the reply as the game wrote it.
---@param state BeddState
---@param request Request
---@return Reply
local function pass_op(state, request)
  local body = request.fields or json.parse(request.body or "")
  if type(body) ~= "table" or type(body.op) ~= "string" then
    return route.refusal(request, 400, "BAD_REQUEST", "the body must be an object with an 'op'")
  end
  player.foresee(state, body)
  local object = request.fields and request.body or request.body:match("^.*}")
  local answer, written = state.link:exchange(object, request.timeout)
  if not answer then
    errors.raise("script", "the op %s on %s: %s", body.op, request.side, written)
  end
  ---@cast answer table
  return answer.ok and reply.of_data(request, answer, written)
    or route.refusal(request, Link.explain(answer))
end

---@param kind "client"|"server"
---@param routes BeddRoutes
---@return Driver
local function new_driver(kind, routes)
  local driver = { name = "bedd", open = open, close = close, sync = sync, routes = routes }
  driver.misses_deaths = true
  local describe = routes["/status"]

  routes["/bedd/op"] = function(state, input)
    return state.link:call(input)
  end
  routes["/status"] = function(state, input)
    local status = describe(state, input)
    status.side, status.driver, status.loader = kind, "bedd", "levilamina"
    status.routes, status.pid = json.array(text.sorted_keys(routes)), state.endpoint.pid
    status.instance = state.endpoint.instance
    return status
  end

  function driver.pass(state, request)
    if request.route == "/bedd/op" then
      return pass_op(state, request)
    elseif not routes[request.route] then
      local message =
        "the bedd driver has no route %s for a %s; :bedd() reaches all that Be.D.D. has"
      errors.raise("unsupported", message, request.route, kind)
    end
    return route.serve_within(driver --[[@as Driver]], state, request)
  end
  return driver --[[@as Driver]]
end

return {
  server = new_driver("server", require "mcrun.drivers.bedd.server"),
  client = new_driver(
    "client",
    tables.merge(
      {},
      player.routes,
      require "mcrun.drivers.bedd.movement",
      require("mcrun.drivers.bedd.screen").routes,
      require "mcrun.drivers.bedd.keyboard"
    )
  ),
}
