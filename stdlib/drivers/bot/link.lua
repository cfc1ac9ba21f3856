-- One stay on a server, from connecting to hanging up, and the waits that the routes need.
local Signal = require "mcrun.core.signal"
local causes = require "mcrun.drivers.bot.causes"
local errors = require "mcrun.core.errors"
local host = require "mcrun.host.bot"
local route = require "mcrun.game.route"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local VIEW_DISTANCE = 8
local QUIT_SECONDS = 1
local WORLD_SECONDS = 10
local BARRIER_SECONDS = 30
---Some servers never answer a barrier, and only silence shows which. One that has answered the
---other kind is more likely to be busy.
local SILENCE_SECONDS = 2
local BUSY_SECONDS = 10

---@class BotLink
---@field player HostBot
---@field signal Signal notified on every event
---@field ended? string why it is over
---@field is_established? boolean the player has joined, and has not asked to leave
---@field undecodable? table the last such event
---@field private barriers table<HostBarrier, boolean> those that this version has
---@field package tried_at? number when they were first asked for
local Link = {}
Link.__index = Link

---@class BotOptions
---@field host string
---@field port integer
---@field name string
---@field version? string
---@field timeout number seconds
---@field decline_packs? boolean

---@param options BotOptions
---@param listener fun(link: BotLink, event: string, fields: table)
---@return BotLink? link, string? problem
function Link.connect(options, listener)
  local self = setmetatable({ signal = Signal.new(), barriers = {} }, Link)
  local function notify(event, fields)
    if event == "ended" then
      self.ended = causes.explain(fields)
    elseif event == "undecodable" then
      self.undecodable = fields
    elseif event == "ready" and not self.tried_at and self.is_established then
      self:try_barriers()
    end
    self.signal:notify()
    listener(self, event, fields)
  end
  local player, problem =
    host.open(options.host, options.port, options.name, options.version, VIEW_DISTANCE, notify)
  if not player then
    return nil, problem
  end
  self.player = player
  return self
end

---Waits for `condition`, which is only asked while the link lasts.
---@param condition fun(): any
---@param seconds number
---@return boolean holds
function Link:await(condition, seconds)
  local is_over = self.signal:await(function()
    return self.ended or condition()
  end, seconds)
  return is_over ~= nil and not self.ended
end

---@param seconds number
---@return boolean
function Link:await_world(seconds)
  return self:await(function()
    return self.player:is_ready()
  end, seconds)
end

---Whether the server keeps the player from the world with a dialog, answered or not.
---@return boolean
function Link:is_held()
  return not self.ended
    and not self.player:is_ready()
    and self.player:link().state == "configuration"
    and select(2, self.player:latest("show_dialog"))
      > select(2, self.player:latest("clear_dialog"))
end

---@param seconds number
---@return boolean
function Link:await_world_or_dialog(seconds)
  return self:await(function()
    return self.player:is_ready() or self:is_held()
  end, seconds)
end

---Why the player is not in a world, after `await_world` has failed.
---@param seconds number
---@return string
function Link:explain_absence(seconds)
  local reason = self.ended
    or self:is_held() and "the server has shown it a dialog first; see click_dialog()"
    or ("after %s, %s"):format(text.duration(seconds), causes.stall(self.player:link()))
  local packet = self.undecodable
  if packet and not self.is_established then
    return ("%s; the packet %s could not be read: %s"):format(
      reason,
      packet.packet or packet.id,
      packet.reason
    )
  end
  return reason
end

---@private
function Link:refuse_absence()
  local reason = self:explain_absence(WORLD_SECONDS)
  route.refuse(404, "PLAYER_NOT_FOUND", "the player is not in a world: " .. reason)
end

---The player, once it stands in a world; it may be on its way to another. Refuses if it does not.
---@return HostBot
function Link:in_world()
  if not self:await_world(WORLD_SECONDS) then
    self:refuse_absence()
  end
  return self.player
end

---The same, but a player that a dialog keeps from the world will do.
---@return HostBot
function Link:on_screen()
  if not self:await_world_or_dialog(WORLD_SECONDS) then
    self:refuse_absence()
  end
  return self.player
end

---Finds out which barriers the server answers, without waiting for that.
function Link:try_barriers()
  self.tried_at = system.now()
  self.barriers.network = self.player:ask("network") ~= nil
  self.barriers.game = self.player:ask("game") ~= nil
end

---@param barrier HostBarrier|"action"
---@param ticket integer
---@param seconds number
---@return boolean
function Link:await_answer(barrier, ticket, seconds)
  return self:await(function()
    return self.player:answered(barrier) >= ticket
  end, seconds)
end

---@param barrier HostBarrier
---@return boolean
function Link:answers(barrier)
  if self.ended or not self.barriers[barrier] then
    return false
  end
  local patience = self.player:answered("network") > 0 and BUSY_SECONDS or SILENCE_SECONDS
  return self:await_answer(barrier, 1, self.tried_at + patience - system.now())
end

---@param barrier HostBarrier
---@return boolean passed false when this version or server has no such barrier
function Link:pass(barrier)
  if self:is_held() or not self:answers(barrier) then
    return false
  end
  local ticket = assert(self.player:ask(barrier))
  -- An answer would have to wait for the world, and the world for the test.
  local is_over = self:await(function()
    return self.player:answered(barrier) >= ticket or self:is_held()
  end, BARRIER_SECONDS)
  if not is_over and not self.ended then
    errors.raise("timeout", "the server has not answered the player for %d s", BARRIER_SECONDS)
  end
  return true
end

---Waits until all that the server has sent so far is here.
---@return boolean passed
function Link:sync()
  return self:pass("network") or self:pass("game")
end

---Waits until the server has also dealt with all that the player has sent.
---@return boolean passed
function Link:settle()
  return self:pass("game") or self:pass("network")
end

function Link:close()
  self.ended = self.ended or "it has quit"
  self.player:close()
  self.signal:notify()
end
Link.__close = Link.close

---Waits for the server to notice, so that the name is free to join again.
function Link:quit()
  local _ <close> = self
  self.is_established = false
  if not self.ended then
    self.player:quit()
    self:await(function() end, QUIT_SECONDS)
    self.ended = "it has quit"
  end
end

return Link
