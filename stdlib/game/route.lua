-- Serves a request from a driver's table of routes, in this process.
local artifacts = require "mcrun.core.artifacts"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local reply = require "mcrun.game.reply"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local url = require "mcrun.game.url"

local route = {}

---@class Driver
---@field name string
---@field open fun(side: Side, options: table): any, string? gives the driver's state, or nil and why
---@field close fun(state: any)
---@field sync fun(state: any) returns when all that the game has said so far has been taken in
---@field settle? fun(state: any) returns when the game has dealt with all that it has sent
---@field finish_tick? fun(state: any) for a driver that tells of a tick as soon as it has begun
---@field hold? fun(state: any, is_held: boolean) keeps back what it sends, or lets that go
---@field let_go? fun(state: any) gives back, when a test ends, what it took from the person at the game
---@field has_own_commands? boolean they are not the game's, whatever they are called
---@field misses_deaths? boolean
---@field routes? table<string, fun(state: any, input: table): table>
---@field pass? fun(state: any, request: Request): Reply for a driver that takes any path

---Ends a route with an error envelope.
---@param status integer
---@param code string
---@param message string
---@param detail? table
function route.refuse(status, code, message, detail)
  error(errors.new("script", message, { status = status, code = code, detail = detail }))
end

---@param request Request
---@param status integer
---@param code string
---@param message string
---@param detail? table
---@return Reply
function route.refusal(request, status, code, message, detail)
  local problem = { code = code, message = message, detail = detail }
  return reply.of_envelope(request, status, { ok = false, error = problem })
end

---@param request Request
---@return table input the query and the body's fields, which win
local function input_of(request)
  local input = url.query(request.path)
  if request.body and request.body:find("%S") then
    local body = json.parse(request.body)
    if not json.is_object(body) then
      route.refuse(400, "BAD_REQUEST", "the body is not a JSON object")
    end
    for name, value in pairs(body) do
      if value ~= json.null then
        input[name] = value
      end
    end
  end
  return input
end

---Moves a picture into the evidence, and describes the file as a real client's probe does.
---@param data table
---@param request Request
local function store_picture(data, request)
  local path = artifacts.screenshot(request.side, data.png, request.side, data.rendered)
  data.path, data.file, data.size = path, files.name_of(path), #data.png
  data.exists = files.kind(path) == "file"
end

---@param request Request
---@param data table its `png`, if it has one, is taken out
---@return Reply
function route.answer(request, data)
  local png = data.png
  if png and not request.keeps_picture then
    store_picture(data, request)
  end
  data.png = nil
  local answer = reply.of_envelope(request, 200, { ok = true, data = data })
  answer.png = request.keeps_picture and png or nil
  return answer
end

---@param driver Driver
---@param state any
---@param request Request
---@return Reply
function route.serve(driver, state, request)
  local name = request.route
  local handler = driver.routes[name]
  if not handler then
    local message =
      "the %s driver has no route %s; the probe driver, with a real game, passes it on"
    errors.raise("unsupported", message, driver.name, name)
  end
  local served, outcome = xpcall(function()
    return handler(state, input_of(request))
  end, errors.catch)
  if served then
    return route.answer(request, outcome)
  elseif not outcome.status then
    error(outcome)
  end
  return route.refusal(request, outcome.status, outcome.code, outcome.message, outcome.detail)
end

---For a driver whose routes have no deadlines of their own.
---@param driver Driver
---@param state any
---@param request Request
---@return Reply
function route.serve_within(driver, state, request)
  local answered, answer = task.within(request.timeout, function()
    return route.serve(driver, state, request)
  end)
  if not answered then
    local waited = text.duration(request.timeout)
    errors.raise("script", "%s: no reply within %s", reply.label(request), waited)
  end
  return answer
end

return route
