-- TCP connections, read by blocking calls or by a callback, and a listener on loopback.
local Signal = require "mcrun.core.signal"
local errors = require "mcrun.core.errors"
local host = require "mcrun.host.socket"
local text = require "mcrun.core.text"

local socket = {}

---A peer that sends more than this while nobody reads is dropped.
local MOST_UNREAD = 64 * 1024 * 1024

---@class Connection
---@field ended? string why nothing more will arrive
---@field changed Signal
---@field package is_open? boolean
---@field package handle HostSocket
---@field private pieces string[] not yet read
---@field private unread integer their bytes
---@field private on_bytes? fun(bytes: string)
---@field private on_end? fun(why: string)
local Connection = {}
Connection.__index = Connection

---@return Connection
local function new_connection()
  return setmetatable({ pieces = {}, unread = 0, changed = Signal.new() }, Connection)
end

---@package
---@return HostSocketEvents
function Connection:events()
  return function(event, bytes)
    if event == "opened" then
      self.is_open = true
    elseif event == "ended" then
      self.ended = bytes
    elseif self.on_bytes then
      self.on_bytes(bytes)
    elseif self.unread > MOST_UNREAD then
      self.ended = "the peer sent too much"
      self.handle:close()
    else
      self.pieces[#self.pieces + 1], self.unread = bytes, self.unread + #bytes
    end
    if event == "ended" and self.on_end then
      self.on_end(bytes)
    end
    self.changed:notify()
  end
end

---Never blocks. A failure shows on the reading side.
---@param bytes string
function Connection:write(bytes)
  self.handle:write(bytes)
end

---@private
---@param count? integer all by default
---@return string
function Connection:take(count)
  local all = #self.pieces == 1 and self.pieces[1] or table.concat(self.pieces)
  count = count or #all
  self.pieces, self.unread = { count < #all and all:sub(count + 1) or nil }, #all - count
  return all:sub(1, count)
end

---@private
---@param find fun(): integer? how many bytes to take, once they are there
---@param seconds? number
---@return string? bytes, string? problem
function Connection:read_when(find, seconds)
  local count
  self.changed:await(function()
    count = find()
    return count or self.ended
  end, seconds)
  if count then
    return self:take(count)
  end
  return nil, self.ended or ("nothing came within " .. text.duration(seconds or 0))
end

---Waits for bytes, and gives all that have come.
---@param seconds? number without it, only the task's scopes end the wait
---@return string? bytes, string? problem
function Connection:read(seconds)
  return self:read_when(function()
    return self.unread > 0 and self.unread or nil
  end, seconds)
end

---Waits for a whole line, and gives it without its "\n".
---@param seconds? number
---@return string? line, string? problem
function Connection:read_line(seconds)
  local searched, length = 0, 0
  local line, problem = self:read_when(function()
    for index = searched + 1, #self.pieces do
      local newline = self.pieces[index]:find("\n", 1, true)
      if newline then
        return length + newline
      end
      searched, length = index, length + #self.pieces[index]
    end
    return nil
  end, seconds)
  return line and line:sub(1, -2), problem
end

---Hands over what is unread and all that follows. Neither function may block.
---@param on_bytes fun(bytes: string)
---@param on_end? fun(why: string) not called for our own `close`
function Connection:listen(on_bytes, on_end)
  self.on_bytes, self.on_end = on_bytes, on_end
  if self.unread > 0 then
    on_bytes(self:take())
  end
  if self.ended and on_end then
    on_end(self.ended)
  end
end

---Lets the peer read to the end of all that was written. Its replies still arrive.
function Connection:finish()
  self.handle:finish()
end

---Drops what the system has not taken yet; after much writing, `finish` and wait for the end first.
function Connection:close()
  self.ended = self.ended or "the connection was closed"
  self.handle:close()
  self.changed:notify()
end
Connection.__close = Connection.close

---@param name string a host
---@param port integer
---@param seconds number
---@return Connection? connection, string? problem
function socket.connect(name, port, seconds)
  local connection = new_connection()
  local handle, problem = host.connect(name, port, connection:events())
  if not handle then
    return nil, problem
  end
  connection.handle = handle
  local waited, failure = xpcall(function()
    connection.changed:await(function()
      return connection.is_open or connection.ended
    end, seconds)
  end, errors.catch)
  if waited and connection.is_open then
    return connection
  end
  handle:close()
  if not waited then
    error(failure)
  end
  return nil, connection.ended or ("no answer within " .. text.duration(seconds))
end

---@class Listener
---@field port integer
---@field package handle HostListener
local Listener = {}
Listener.__index = Listener

---The connections that it accepted stay open.
function Listener:close()
  self.handle:close()
end
Listener.__close = Listener.close

---Listens on a free port of 127.0.0.1.
---@param on_connection fun(connection: Connection) must not block, but may start a task
---@return Listener
function socket.listen(on_connection)
  local handle, port = host.listen(function(accepted)
    local connection = new_connection()
    connection.handle = accepted
    accepted:adopt(connection:events())
    on_connection(connection)
  end)
  if not handle then
    errors.raise("environment", "cannot listen on 127.0.0.1: %s", port)
  end
  return setmetatable({ handle = handle, port = port }, Listener)
end

return socket
