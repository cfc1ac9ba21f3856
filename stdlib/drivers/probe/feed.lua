-- Follows a probe that has the /events feed, so that log lines arrive as they are written.
local Stream = require "mcrun.core.stream"
local errors = require "mcrun.core.errors"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local LONG_POLL_SECONDS = 20

---@class ProbeFeed: ProbeFollower
---@field private side Side
---@field private link ProbeLink
---@field private is_client boolean
---@field private cursor? integer
---@field private listener Task
local Feed = {}
Feed.__index = Feed

---What a client's events mean for its player.
---@type table<string, fun(side: Side, event: table)>
local OF_A_CLIENT = {
  chat = function(side, event)
    local is_own = text.starts_with(text.plain(event.message), ("<%s> "):format(side.player))
    side:heard(event.message, { echo = is_own or nil })
  end,
  chat_gap = function(side)
    side.chat:miss()
  end,
  death = function(side, event)
    side:died(text.plain(event.message or "the game gave no cause"))
  end,
  -- The death stays on the record, or one under the rule for immediate respawn would pass.
  respawn = function(side)
    side.dead = nil
  end,
  disconnect = function(side, event)
    side:lost(text.plain(event.message))
  end,
}

---@private
---@param page table
function Feed:take(page)
  local side = self.side
  for _, event in ipairs(page.events) do
    -- A long poll and a sync can both bring the same event.
    if event.seq > self.cursor then
      if event.seq > self.cursor + 1 then
        side.log:miss()
        if side.chat then
          side.chat:miss()
        end
      end
      self.cursor = event.seq
      if event.type == "log" then
        side:logged(event)
      elseif self.is_client and OF_A_CLIENT[event.type] then
        OF_A_CLIENT[event.type](side, event)
      else
        side:emit("feed", { type = event.type, player = event.player, message = event.message })
      end
    end
  end
end

---Reads up to the feed's end.
---@package
---@param patience number seconds to wait when there is nothing new
---@return boolean reachable
function Feed:read(patience)
  repeat
    local since = self.cursor and ("?since=%d&waitMs=%d"):format(self.cursor, patience * 1000) or ""
    local answer, problem = self.link:get("/events" .. since, patience + LONG_POLL_SECONDS)
    local page = answer and answer.status == 200 and answer.data
    if not page then
      self.side:unreachable(problem or ("its event feed gave %s"):format(answer))
      return false
    end
    self.cursor = self.cursor or page.cursor
    self:take(page)
  until not page.more
  return true
end

---@param side Side
---@param link ProbeLink
---@param is_client boolean
---@param has_chat boolean
---@return ProbeFeed
function Feed.new(side, link, is_client, has_chat)
  local self = setmetatable({ side = side, link = link, is_client = is_client }, Feed)
  side.log = side.log or Stream.new()
  side.chat = side.chat or has_chat and Stream.new() or nil
  self:read(0)
  self.listener = task.spawn(function()
    local _, failure = xpcall(function()
      repeat
      until not self:read(LONG_POLL_SECONDS)
    end, errors.catch)
    if failure and failure.kind ~= "cancelled" then
      side:crashed(("the %s sent events that make no sense: %s"):format(side.id, failure))
    end
  end)
  return self
end

function Feed:sync()
  self:read(0)
end

function Feed:close()
  self.listener:cancel()
end

return Feed
