-- The bridge's control mode, in which it takes the keys and the mouse from the person at the game.
-- Mod Lab's own files say who holds it, and whether the world can still be trusted.
local Bridge = require "mcrun.drivers.modlab.bridge"
local Lease = require "mcrun.drivers.modlab.lease"
local Process = require "mcrun.core.process"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"

local ACKNOWLEDGED = { input_dispatched = true, already_satisfied = true }
local MOST_INPUT_CALLS = 64

---@class Control
---@field private bridge Bridge
---@field private folder string the game's
---@field private outlives_us? boolean
---@field private lease? Lease
---@field private sentry? Process
---@field private is_entered? boolean
---@field private queue table so that leaving never overtakes entering, even after a cancellation
local Control = { UNCERTAIN = ".mc-mod-lab-uncertain" }
Control.__index = Control

---@param bridge Bridge
---@param folder string
---@param outlives_us? boolean the game would still run if mcrun were killed
---@return Control
function Control.new(bridge, folder, outlives_us)
  local self = { bridge = bridge, folder = folder, outlives_us = outlives_us, queue = {} }
  return setmetatable(self, Control)
end

---@param folder string
---@return string? objection to using that game's world
function Control.doubt_about(folder)
  local marker = files.join(folder, Control.UNCERTAIN)
  local message = "an earlier action had an uncertain outcome, says %s; make the profile again "
    .. "from a clean seed"
  return files.kind(marker) and message:format(marker)
end

---@private
function Control:mark_uncertain()
  local notice = "An action's outcome is unknown. Make this profile again from a clean seed.\n"
  files.write(files.join(self.folder, Control.UNCERTAIN), notice)
end

---Leaves control mode if mcrun is killed. The token reaches it through its input.
---@private
function Control:post_sentry()
  local bridge = self.bridge
  self.sentry = Process.new {
    name = "control mode's sentry",
    command = { system.binary(), "_release" },
    stops_itself = true,
    on_output = function() end,
  }
  errors.need("guard the control mode", self.sentry:started())
  self.sentry:linger()
  self.sentry:write(
    json.encode { pid = bridge.pid, port = bridge.port, token = bridge.token, folder = self.folder }
  )
end

---Gives up the lease, whose file stays unless the bridge confirms.
---@private
---@param given Lease
function Control:exit(given)
  local lease <close> = given
  local is_answered, said =
    xpcall(self.bridge.command, errors.catch, self.bridge, "exit_control_mode")
  if not is_answered or said.control_mode ~= false then
    self:mark_uncertain()
    local why = is_answered and Bridge.quote(said) or said.message
    Bridge.fail("the bridge did not confirm that it left control mode: %s", why)
  end
  lease:remove()
end

---Leaves the control mode that a killed run had entered, if there is one.
function Control:recover()
  local lease = Lease.inherit(self.folder)
  if lease then
    if lease.content.actions ~= 0 then
      self:mark_uncertain()
    end
    self:exit(lease)
    timeline.note("left the control mode that an earlier run had entered")
  end
end

function Control:enter()
  local doubt = Control.doubt_about(self.folder)
  if doubt then
    Bridge.fail("%s", doubt)
  end
  task.in_turn(self.queue, function()
    if not self.lease then
      self.lease = Lease.take(self.folder, self.bridge.pid)
      if self.outlives_us then
        self:post_sentry()
      end
    end
    self.is_entered = self.is_entered
      or self.bridge:command("enter_control_mode").control_mode == true
    if not self.is_entered then
      Bridge.fail("the bridge did not enter control mode")
    end
  end)
end

---Does nothing unless it was entered, or that was tried.
function Control:leave()
  task.in_turn(self.queue, function()
    local lease, sentry = self.lease, self.sentry
    self.lease, self.sentry, self.is_entered = nil, nil, nil
    local _ <close> = task.on_exit(function()
      if sentry then
        sentry:kill()
      end
    end)
    if lease then
      self:exit(lease)
    end
  end)
end

---A typed action. Once it is sent, anything but its acknowledgement may have changed the world.
---@param name string
---@param params? table
---@return table envelope
function Control:act(name, params)
  self:enter()
  local lease = self.lease --[[@as Lease]]
  lease:count_actions(1)
  local _ <close> = task.on_exit(function()
    if self.lease == lease then
      lease:count_actions(-1)
    end
  end)
  local is_answered, envelope =
    xpcall(self.bridge.typed, errors.catch, self.bridge, "action", name, params)
  local result = is_answered and json.is_object(envelope.result) and envelope.result or {}
  local count = math.type(result.inputCalls) == "integer" and result.inputCalls or -1
  local is_counted = count >= 0 and count <= MOST_INPUT_CALLS
  local is_denied = result.accepted == false or result.dispatched == false
  if result.action == name and ACKNOWLEDGED[result.status] and is_counted and not is_denied then
    return envelope
  elseif is_answered or envelope.status ~= 400 then
    self:mark_uncertain()
  end
  if not is_answered then
    error(envelope)
  end
  local refuse = result.status == "unsupported" and Bridge.lack or Bridge.fail
  error(refuse("the bridge did not carry out %s: %s", name, Bridge.quote(envelope.result)))
end

return Control
