-- Follows a probe that has the /events feed, so that log lines arrive as they are written.
local Stream = require "mcrun.core.stream"
local errors = require "mcrun.core.errors"
local task = require "mcrun.core.task"

local LONG_POLL_SECONDS = 20

---@class ProbeFeed: ProbeFollower
---@field private side Side
---@field private link ProbeLink
---@field private cursor? integer
---@field private listener Task
local Feed = {}
Feed.__index = Feed

---@private
---@param page table
function Feed:take(page)
  local side = self.side
  for _, event in ipairs(page.events) do
    -- A long poll and a sync can both bring the same event.
    if event.seq > self.cursor then
      if event.seq > self.cursor + 1 then
        side.log:miss()
      end
      self.cursor = event.seq
      if event.type == "log" then
        side:logged(event)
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
---@return ProbeFeed
function Feed.new(side, link)
  local self = setmetatable({ side = side, link = link }, Feed)
  side.log = side.log or Stream.new()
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
