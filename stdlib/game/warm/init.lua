-- Warm games: those that a keeper holds between runs, one for each instance file.
local cjson = require "cjson"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host = require "mcrun.host.process"
local host_files = require "mcrun.host.files"
local json = require "mcrun.core.json"
local lock = require "mcrun.host.lock"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local wire = require "mcrun.game.warm.wire"

local DOOR_SECONDS = 10
local LEAVE_SECONDS = 45
local POLL_SECONDS = 0.002
local SIGKILL = 9

---@class KeptProgram
---@field launch Launch
---@field pid integer
---@field ready? string

---What the last run wrote down about the game.
---@class WarmRecord
---@field name string the instance's
---@field file string
---@field since integer as os.time gives it
---@field programs table<string, KeptProgram>

---@class Warm
---@field folder string only its owner can read it, as it holds tokens
---@field record? WarmRecord nil while there is no game
---@field private connection Connection
---@field private is_leaving? boolean
---@field private listeners table<string, function> for each program's events
local Warm = {}
Warm.__index = Warm

---@return string
local function home()
  return files.join(files.cache_folder(), "warm")
end

---@param instance Instance
---@return string
function Warm.folder_of(instance)
  return files.join(home(), digest.of_text(instance.file):sub(1, 16))
end

---A keeper holds its folder's lock for as long as it lives.
---@param folder string
---@return boolean
local function has_keeper(folder)
  local claim <close>, _, code = lock.take(folder)
  return not claim and code == "EAGAIN"
end

---@param path string
---@return table?
local function read(path)
  local content = files.read(path)
  return content and json.parse(content) or nil
end

---@return table<string, WarmRecord> records of the games that are running, by folder
function Warm.all()
  local records = {}
  for _, name in ipairs(files.list(home()) or {}) do
    local folder = files.join(home(), name)
    local record = read(files.join(folder, "game.json"))
    records[folder] = record and has_keeper(folder) and record or nil
  end
  return records
end

---@param folder string
local function await_end_of_keeper(folder)
  task.poll(function()
    return not has_keeper(folder)
  end, LEAVE_SECONDS, POLL_SECONDS)
end

---@private
function Warm:listen()
  wire.receive(self.connection, function(event, name, payload)
    local notify = self.listeners[name]
    if event == "gone" then
      self.listeners[name] = nil
    end
    if notify then
      local is_text = event == "output" or event == "failed"
      notify(event, is_text and payload or math.tointeger(tonumber(payload)))
    end
  end, function()
    for name, notify in pairs(self.listeners) do
      self.listeners[name] = nil
      -- Unless this run is leaving, the keeper was killed, and its guardians see to the rest.
      if not self.is_leaving then
        notify("signaled", SIGKILL)
      end
      notify("gone")
    end
  end)
end

---Becomes the guest of a folder's keeper.
---@param folder string
---@return Warm? warm, boolean? is_busy another run is its guest
function Warm.visit(folder)
  local door = read(files.join(folder, "door.json"))
  local connection = door
    and has_keeper(folder)
    and socket.connect("127.0.0.1", door.port, DOOR_SECONDS)
  if not connection then
    return nil
  end
  ---@cast door -nil
  connection:write(door.token .. "\n")
  local answer = connection:read_line(DOOR_SECONDS)
  if answer ~= "welcome" then
    connection:close()
    if answer == "ending" then
      await_end_of_keeper(folder)
    end
    return nil, answer == "busy"
  end
  local self = setmetatable({ folder = folder, connection = connection, listeners = {} }, Warm)
  self.record = read(files.join(folder, "game.json")) --[[@as WarmRecord?]]
  self:listen()
  return self
end

---Starts a keeper, and becomes its guest.
---@param folder string
---@return Warm
function Warm.found(folder)
  if not has_keeper(folder) then
    files.remove_tree(folder)
    errors.need("make mcrun's cache", files.make_folders(home()))
    local private = errors.need("make " .. folder, host_files.make_unique_folder(folder .. "-"))
    errors.need("make " .. folder, os.rename(private, folder))
    errors.need("start the keeper", host.detach { command = { system.binary(), "_keep", folder } })
  end
  task.poll(function()
    return files.kind(files.join(folder, "door.json"))
  end, DOOR_SECONDS, POLL_SECONDS)
  local warm, is_busy = Warm.visit(folder)
  return errors.need(
    "keep the game running",
    warm,
    is_busy and "another run is starting it" or "its keeper does not answer"
  )
end

---What a Process needs in place of the host's `start`, to run in the keeper.
---@param name string
---@param adopts? boolean whether the first start takes over the program that is running
---@return function
function Warm:starter(name, adopts)
  local child = {}
  for _, method in ipairs { "write", "end_input", "signal" } do
    child[method] = function(_, payload)
      wire.send(self.connection, method, name, payload)
    end
  end
  return function(options, notify)
    if self.connection.ended then
      return nil, "the game's keeper has ended"
    end
    self.listeners[name] = notify
    wire.send(self.connection, adopts and "adopt" or "start", name, cjson.encode(options))
    adopts = false
    return child
  end
end

---Says which programs stay after this run, however it ends. With none, the keeper goes too.
---@param record? WarmRecord
function Warm:keep(record)
  local path = files.join(self.folder, "game.json")
  self.record = record
  if record then
    errors.need("write " .. path, files.replace(path, json.encode(record)))
  else
    os.remove(path)
  end
  local names = json.array(text.sorted_keys(record and record.programs or {}))
  wire.send(self.connection, "keep", nil, json.encode(names))
end

---Returns when the next run can visit, or when the keeper has gone with all that it held.
function Warm:leave()
  self.is_leaving = true
  self.connection:finish()
  self.connection.changed:await(function()
    return self.connection.ended
  end, LEAVE_SECONDS)
  self.connection:close()
  if not self.record then
    await_end_of_keeper(self.folder)
  end
end

return Warm
