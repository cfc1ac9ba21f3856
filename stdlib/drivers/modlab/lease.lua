-- Mod Lab's file that says that a run has the bridge's control mode. While mcrun holds one it also
-- locks the game's folder, which the system undoes at its death. So a lease of mcrun's in a folder
-- that can be locked is abandoned.
local Bridge = require "mcrun.drivers.modlab.bridge"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local lock = require "mcrun.host.lock"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local NAME = ".mc-mod-lab-control.lock"
local HOLDER = "mcrun"
local NONCE_BYTES = 16
---Long enough for a killed run to be cleaned up after.
local LOCK_SECONDS, POLL_SECONDS = 2, 0.02

---@class Lease
---@field path string
---@field content {pid: integer, nonce: string, holder: string, actions: integer} with the number of typed actions under way
---@field private lock Lock
local Lease = {}
Lease.__index = Lease

---@param folder string
---@return Lock?
local function lock_folder(folder)
  return task.poll(function()
    local held, problem, code = lock.take(folder)
    return held or code ~= "EAGAIN" and Bridge.lack("cannot lock %s: %s", folder, problem)
  end, LOCK_SECONDS, POLL_SECONDS) or nil
end

---@param path string
---@return table
local function read(path)
  local content = json.parse(files.read(path) or "")
  return json.is_object(content) and content or {}
end

---@param folder string the game's
---@param pid integer the game's
---@return Lease
function Lease.take(folder, pid)
  local path = files.join(folder, NAME)
  local held = lock_folder(folder) or error(Bridge.lack("another run of mcrun controls this game"))
  local _, problem, code = files.create(path)
  if problem then
    held:close()
    local message = "another run controls this game, or Mod Lab was killed; if none does, remove %s"
    Bridge.lack(code == "EEXIST" and message or "cannot make %s: %s", path, problem)
  end
  local nonce = text.to_hex(system.random_bytes(NONCE_BYTES))
  local content = { pid = pid, nonce = nonce, holder = HOLDER, actions = 0 }
  local self = setmetatable({ path = path, content = content, lock = held }, Lease)
  self:count_actions(0)
  return self
end

---@param folder string
---@return Lease? lease that a dead run has left, and is ours from now on
function Lease.inherit(folder)
  local path = files.join(folder, NAME)
  local held = read(path).holder == HOLDER and lock_folder(folder)
  local content = read(path)
  if held and content.holder == HOLDER then
    return setmetatable({ path = path, content = content, lock = held }, Lease)
  elseif held then
    held:close()
  end
end

---Whoever inherits the lease must know whether an action was cut short.
---@param change integer
function Lease:count_actions(change)
  self.content.actions = self.content.actions + change
  errors.need("write the control lease", files.replace(self.path, json.encode(self.content)))
end

function Lease:remove()
  if read(self.path).nonce ~= self.content.nonce or not os.remove(self.path) then
    Bridge.fail("%s is no longer this run's", self.path)
  end
end

---Leaves the file as it is.
function Lease:__close()
  self.lock:close()
end

return Lease
