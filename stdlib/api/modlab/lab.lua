-- One run under Mod Lab's rules: what is proved before it, and what each kind of step does.
local Attempt = require "mcrun.test.attempt"
local Control = require "mcrun.drivers.modlab.control"
local Owner = require "mcrun.test.owner"
local Player = require "mcrun.api.player"
local arguments = require "mcrun.core.arguments"
local artifacts = require "mcrun.core.artifacts"
local bridge = require "mcrun.api.modlab.bridge"
local camera = require "mcrun.api.pictures.camera"
local checks = require "mcrun.test.checks"
local doctor = require "mcrun.game.modlab.doctor"
local errors = require "mcrun.core.errors"
local steps = require "mcrun.api.steps"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local trace = require "mcrun.api.modlab.trace"

local TICK_SECONDS, LONGEST_PAUSE = 0.05, 0.1
local COMMANDS = { press_key = true, click = true, click_button_index = true, use_item = true }
local TYPED_ACTIONS = {
  select_hotbar = true,
  use_selected_item = true,
  drop_selected = true,
  aim_at_block = true,
  use_item_at_block = true,
  set_crouch = true,
  set_forward = true,
}
local client = Player.new("client")

---A run of Mod Lab's steps. Each method takes a step as its scenario file has it.
---@class Lab
---@field seen table<string, table> by step: what it observed, in order and by type
---@field private identity Identity
---@field private kinds table<string, table<string, function>>
---@field private keyframes number
---@field private step_id string
local Lab = { __name = "lab" }
Lab.__index = Lab

---@param kinds? table
---@return table<string, table<string, function>>
local function checked_kinds(kinds)
  local sections = { observe = "table", action = "table", require = "table" }
  kinds = arguments.options(kinds, sections, "the table of step kinds")
  for section, by_name in pairs(kinds) do
    for name, handler in pairs(by_name) do
      arguments.check(handler, "function", ("the step kind %s.%s"):format(section, name))
    end
  end
  return tables.merge({ observe = {}, action = {}, require = {} }, kinds)
end

---@param kinds table<string, table<string, function>>
---@param section string
---@param name string
---@return function
local function handler_of(kinds, section, name)
  local known = kinds[section] or {}
  local message = "no extension registers the step kind '%s' (%s)%s; "
    .. "add it to _modlab.lua beside the scenario"
  return doctor.need(known[name], message, name, section, text.suggestion(name, known))
end

---Mod Lab's launcher calls such a pass `diagnostic_only`, which is no success.
local function withhold_pass()
  local message = "the steps passed, but on a private_diagnostic bridge, which is only a diagnosis"
  doctor.need(Attempt.current:verdict() ~= "pass", message)
end

---@param options LabOptions
---@return Lab
function Lab.new(options)
  local kinds = checked_kinds(options.kinds)
  for _, needed in ipairs(options.needs or {}) do
    handler_of(kinds, needed:match("^(%S*) ?(.*)$"))
  end
  local message =
    "the cleanup '%s' is not supported, as it is not in Mod Lab; use 'release-control'"
  doctor.need((options.cleanup or "release-control") == "release-control", message, options.cleanup)
  local identity = bridge.side().state.identity
  local doubt = Control.doubt_about(identity.game_dir)
  if doubt then
    errors.raise("script", "%s", doubt)
  end
  local fixture = options.fixture or identity.fixture_id
  message = "the scenario is for the fixture '%s', and the world is '%s'"
  doctor.need(fixture == identity.fixture_id, message, fixture, identity.fixture_id)
  if options.mod and options.version and options.sha256 then
    doctor.check_artifact(identity, options --[[@as table]])
  elseif options.mod or options.version or options.sha256 then
    errors.raise("misuse", "modlab.begin pins a jar by its mod, version and sha256 together")
  end
  if bridge.side().process and identity.bridge_classification == "private_diagnostic" then
    table.insert(Owner.current().deferred, withhold_pass)
  end
  local self = { identity = identity, kinds = kinds, seen = {}, step_id = "lab" }
  self.keyframes = options.keyframes or math.huge
  return setmetatable(self, Lab)
end

---A step, which first sees that the memory is within its limit and the world is still the fixture.
---@param id string
---@param from string its place, for a failure
---@param body function
function Lab:step(id, from, body)
  steps.step(id, { from = from }, function()
    self.step_id = id
    bridge.side():sync()
    self:world()
    body()
  end)
end

---What the bridge says of the world, which must be the fixture.
---@return table
function Lab:world()
  local world = bridge.call("cmd", "get_world_info")
  doctor.check_world(self.identity, world)
  return world
end

---What the bridge says of the player, who must have the fixture's game mode.
---@return table
function Lab:player()
  local player = bridge.call("cmd", "get_player_info")
  doctor.check_player(self.identity, player)
  return player
end

---Puts a screenshot into the evidence, if the limit of keyframes allows one more.
---@return integer width, integer height
function Lab:frame()
  if self.keyframes < 1 then
    errors.raise("script", "the limit of keyframes is reached")
  end
  self.keyframes = self.keyframes - 1
  local shot = camera.take(bridge.side())
  artifacts.screenshot("frame-" .. self.step_id, shot.png, client.id, false)
  return camera.develop(shot):size()
end

---@param spec table
---@return table params
local function params_of(spec)
  local params = tables.merge({}, spec)
  params.type, params.item, params.item_id = nil, nil, spec.item
  return params
end

---@param _ Lab
---@param spec table
---@return any
local function typed(_, spec)
  return bridge.call("observe", spec.type, params_of(spec)).result
end

---@type table<string, fun(lab: Lab, spec: table): any>
local OBSERVERS = {
  world = Lab.world,
  player = Lab.player,
  frame = Lab.frame,
  server_tick = typed,
  screen_slots = typed,
  block_entity_inventory = typed,
}

function OBSERVERS.screen()
  return bridge.call("cmd", "get_screen_buttons")
end

function OBSERVERS.player_inventory()
  return client:inventory()
end

function OBSERVERS.ground_entities(_, spec)
  return client:surroundings(spec.radius)
end

---Observes, and keeps the result in `seen`. A type that one step observes twice is there only in order.
---@param spec string|table
---@return any
function Lab:observe(spec)
  spec = type(spec) == "string" and { type = spec } or spec
  ---@cast spec table
  local _ <close> = checks.aside()
  local observer = OBSERVERS[spec.type] or handler_of(self.kinds, "observe", spec.type)
  local value, seen = observer(self, spec), self.seen[self.step_id] or {}
  if value == nil then
    errors.raise("misuse", "the observer '%s' returned nothing", spec.type)
  end
  self.seen[self.step_id], seen[#seen + 1] = seen, value
  seen[spec.type] = seen[spec.type] == nil and value
  return value
end

---Acts. That is no check, even where it demands motion: a scenario needs a `require` to pass.
---@param spec table
function Lab:act(spec)
  local _ <close> = checks.aside()
  local name = spec.type
  if name == "click" then
    local width, height = self:frame()
    if spec.x >= width or spec.y >= height then
      errors.raise("script", "%d, %d is outside the window of %dx%d", spec.x, spec.y, width, height)
    end
  end
  if COMMANDS[name] or TYPED_ACTIONS[name] then
    bridge.call(COMMANDS[name] and "cmd" or "action", name, params_of(spec))
  elseif name ~= "capture_animation" then
    handler_of(self.kinds, "action", name)(self, spec)
  elseif
    not trace("animation-" .. self.step_id, spec.seconds, spec.sample_every).moved
    and spec.require_motion
  then
    checks.fail("nothing moved in the animation")
  end
end

---Waits until the server has run so many ticks.
---@param count integer
function Lab:wait_ticks(count)
  local tick = typed(self, { type = "server_tick" })
  local goal = tick + arguments.check(count, "number", "the count of ticks")
  while tick < goal do
    task.sleep(math.min((goal - tick) * TICK_SECONDS, LONGEST_PAUSE))
    local earlier = tick
    tick = typed(self, { type = "server_tick" })
    doctor.need(tick >= earlier, "the server's tick went back from %d to %d", earlier, tick)
  end
end

---Whether the player crouches, as the server sees it.
---@return boolean
function Lab:is_crouching()
  local crouches = typed(self, { type = "player_inventory" }).crouching
  doctor.need(type(crouches) == "boolean", "the bridge does not tell whether the player crouches")
  return crouches
end

---Runs a requirement that an extension has registered, which must check something.
---@param spec table
function Lab:require(spec)
  local before = checks.count()
  local result = handler_of(self.kinds, "require", spec.type)(self, spec)
  if result == false then
    checks.fail(("the requirement '%s' returned false"):format(spec.type))
  elseif checks.count() == before then
    errors.raise("misuse", "the requirement '%s' checked nothing; use an assertion", spec.type)
  end
end

return Lab
