-- The probe driver: HTTP into a JVM that runs our agent or the mcdev_probe mod.
local Feed = require "mcrun.drivers.probe.feed"
local Link = require "mcrun.drivers.probe.link"
local Tails = require "mcrun.drivers.probe.tails"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local mcdev = require "mcrun.drivers.probe.mcdev"
local reply = require "mcrun.game.reply"
local route = require "mcrun.game.route"
local tables = require "mcrun.core.tables"
local timeline = require "mcrun.core.timeline"

local driver = { name = "probe" }

local PNG_SIZE_AT = 17

---@class ProbeFollower
---@field sync fun(self: ProbeFollower)
---@field close fun(self: ProbeFollower)

---@class ProbeState
---@field side Side
---@field link ProbeLink
---@field follower? ProbeFollower nil for a bare URL, which is not watched
---@field logs_feedback? boolean commands are answered in the log only
---@field sends_pictures? boolean a screenshot can be had as bytes

---@param side Side
---@param options {url: string, token: string, bare?: boolean}
---@return ProbeState? state, string? problem
function driver.open(side, options)
  local state = { side = side, link = Link.new(options.url, options.token) }
  if options.bare then
    return state
  end
  local answer, problem = state.link:get("/status")
  if not answer then
    return nil, ("no probe answers at %s: %s"):format(options.url, problem)
  elseif answer.status == 401 then
    return nil, ("the probe at %s refused the token; set MCRUN_TOKEN"):format(options.url)
  elseif not answer.json then
    return nil, ("%s is no probe: its /status is not JSON"):format(options.url)
  end
  local status = type(answer.data) == "table" and answer.data or {}
  local is_client = (status.side or side.id) == "client"
  side.player = type(status.player) == "string" and status.player or nil
  side.is_bukkit = status.loader == "paper"
  if tables.lists(status.capabilities, "events") then
    state.follower =
      Feed.new(side, state.link, is_client, tables.lists(status.routes, "/chat/tail"))
    state.sends_pictures = tables.lists(status.capabilities, "png")
  else
    state.follower = Tails.new(side, state.link, is_client)
    state.logs_feedback = side.log and not is_client
  end
  return state
end

---@param state ProbeState
function driver.close(state)
  if state.follower then
    state.follower:close()
  end
end

---@param state ProbeState
function driver.sync(state)
  if state.follower then
    state.follower:sync()
  end
end

---The time is told by another thread. This route is served between two ticks, whatever it answers.
---@param state ProbeState
function driver.finish_tick(state)
  state.link:get("/player/state")
end

---@param state ProbeState
---@param request Request
---@return Reply
local function send(state, request)
  local answer, problem = state.link:send(request)
  if not answer then
    local side, method, path = request.side, request.method, request.path
    timeline.emit { kind = "request", side = side, method = method, path = path, error = problem }
    error(errors.new("script", ("%s: %s"):format(reply.label(request), problem)))
  end
  return answer
end

---Runs a command, and reads its outcome from what the game logged meanwhile.
---@param state ProbeState
---@param request Request
---@return Reply
local function send_command(state, request)
  driver.sync(state)
  local log = state.side.log --[[@as Stream]]
  local before = log.last
  local answer = send(state, request)
  if answer.status == 200 and type(answer.data) == "table" and not answer.data.outcome then
    driver.sync(state)
    if log.gap > before then
      errors.raise("script", "%s: the log that tells its outcome was lost", reply.label(request))
    end
    local lines = log:after(before)
    answer.data.outcome = mcdev.outcome(tostring(answer.data.cmd), lines)
    answer.data.output = feedback.join(lines)
    feedback.note_doubt(state.side, tostring(answer.data.cmd), answer.data.outcome)
  end
  return answer
end

---The picture goes into the evidence, and the game's folder stays as it is.
---@param state ProbeState
---@param request Request
---@return Reply
local function send_for_picture(state, request)
  local answer =
    send(state, tables.merge(tables.merge({}, request), { path = "/screenshot?as=png" }))
  if answer.status ~= 200 then
    return answer
  end
  local width, height = string.unpack(">I4I4", answer.text, PNG_SIZE_AT)
  return route.answer(request, { png = answer.text, width = width, height = height })
end

---@param state ProbeState
---@param request Request
---@return Reply
function driver.pass(state, request)
  if state.side.polled then
    mcdev.check_coordinates(request)
  end
  if state.logs_feedback and request.route == "/command" then
    return send_command(state, request)
  elseif state.sends_pictures and request.route == "/screenshot" then
    return send_for_picture(state, request)
  end
  local answer = send(state, request)
  if request.route == "/action/respawn" and answer.status == 200 and not state.side.polled then
    driver.sync(state)
    state.side:emit("respawn")
  end
  return answer
end

return driver
