-- The bridge's control mode, in which it takes the keys and the mouse from the person at the game.
-- Mod Lab's own files say who holds it, and whether the world can still be trusted.
local Bridge = require "mcrun.drivers.modlab.bridge"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local LEASE = ".mc-mod-lab-control.lock"
local NONCE_BYTES = 16
local ACKNOWLEDGED = { input_dispatched = true, already_satisfied = true }
local MOST_INPUT_CALLS = 64

---@class Control
---@field private bridge Bridge
---@field private folder string the game's
---@field private lease? string the content of the lock, while it is ours
---@field private is_entered? boolean
---@field private queue table so that leaving never overtakes entering, even after a cancellation
local Control = { UNCERTAIN = ".mc-mod-lab-uncertain" }
Control.__index = Control

---@param bridge Bridge
---@param folder string
---@return Control
function Control.new(bridge, folder)
  return setmetatable({ bridge = bridge, folder = folder, queue = {} }, Control)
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

---@private
function Control:take_lease()
  local path = files.join(self.folder, LEASE)
  local _, problem, code = files.create(path)
  if code == "EEXIST" then
    Bridge.lack("another run controls this game, or one was killed; if none does, remove %s", path)
  elseif problem then
    Bridge.lack("cannot make %s: %s", path, problem)
  end
  local nonce = text.to_hex(system.random_bytes(NONCE_BYTES))
  self.lease = json.encode { pid = self.bridge.pid, nonce = nonce }
  errors.need("write the control lease", files.write(path, self.lease))
end

function Control:enter()
  local doubt = Control.doubt_about(self.folder)
  if doubt then
    Bridge.fail("%s", doubt)
  end
  task.in_turn(self.queue, function()
    if not self.lease then
      self:take_lease()
    end
    self.is_entered = self.is_entered
      or self.bridge:command("enter_control_mode").control_mode == true
    if not self.is_entered then
      Bridge.fail("the bridge did not enter control mode")
    end
  end)
end

---Does nothing unless it was entered, or that was tried. The lease stays unless the bridge confirms.
function Control:leave()
  task.in_turn(self.queue, function()
    local lease, path = self.lease, files.join(self.folder, LEASE)
    self.lease, self.is_entered = nil, nil
    if not lease then
      return
    end
    local is_answered, said =
      xpcall(self.bridge.command, errors.catch, self.bridge, "exit_control_mode")
    if not is_answered or said.control_mode ~= false then
      self:mark_uncertain()
      local why = is_answered and Bridge.quote(said) or said.message
      Bridge.fail("the bridge did not confirm that it left control mode: %s", why)
    elseif files.read(path) ~= lease or not os.remove(path) then
      Bridge.fail("%s is no longer this run's", path)
    end
  end)
end

---A typed action. Once it is sent, anything but its acknowledgement may have changed the world.
---@param name string
---@param params? table
---@return table envelope
function Control:act(name, params)
  self:enter()
  local is_answered, envelope =
    xpcall(self.bridge.typed, errors.catch, self.bridge, "action", name, params)
  local result = is_answered and json.is_object(envelope.result) and envelope.result or {}
  local count = math.type(result.inputCalls) == "integer" and result.inputCalls or -1
  local is_counted = count >= 0 and count <= MOST_INPUT_CALLS
  if result.action == name and ACKNOWLEDGED[result.status] and is_counted then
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
