-- Carries out the MCP server's orders on a live game, and reports how each went.
local Display = require "mcrun.repl.display"
local Player = require "mcrun.api.player"
local Sitting = require "mcrun.repl.sitting"
local artifacts = require "mcrun.core.artifacts"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local player_tools = require "mcrun.agent.tools"
local secrets = require "mcrun.core.secrets"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local MOST_PRINTED, NEWS_LINES, LONGEST_NEWS, MOST_PICTURES = 1024 * 1024, 8, 200, 2
local MOST_MEGABYTES = 512

---The events that tell how far a start has come.
local STAGES = { starting = true, ready = true }
---Pictures that are parts of something else.
local LEFT_OUT = { frame = true, ground = true }

---@class McpSeat
---@field private sitting Sitting
---@field private display Display
---@field package shown string[] what the display was last given
---@field private printed string[]
---@field private printed_bytes integer
---@field private news string[] what the game has said since the last report
---@field private missed integer how much of that was let go
---@field private pictures string[] paths
---@field package beside Failure[] those that came between two orders
---@field private entry_count integer how many have been reported
local Seat = {}
Seat.__index = Seat

---@private
---@param method "event"|"failure"
---@param ... any
---@return string? text as the prompt would show it
function Seat:render(method, ...)
  self.display[method](self.display, ...)
  local shown = table.remove(self.shown)
  return shown and shown:sub(1, -2)
end

---@package
---@param event Event
---@param progress Progress
function Seat:note(event, progress)
  if event.kind == "screenshot" and not LEFT_OUT[event.role] then
    table.insert(self.pictures, files.join(self.sitting.options.evidence, event.path))
  end
  local line = self:render("event", event)
  if not line then
    return
  elseif STAGES[event.kind] then
    -- What a game logs as it starts is no news.
    self.news, self.missed = {}, 0
    progress(line)
  elseif event.kind == "print" then
    self.printed_bytes = self.printed_bytes + #line + 1
    if self.printed_bytes <= MOST_PRINTED then
      table.insert(self.printed, line)
      progress(text.shorten(line, LONGEST_NEWS))
    end
  else
    table.insert(self.news, text.shorten(line:match("[^\n]*"), LONGEST_NEWS))
    if #self.news > NEWS_LINES then
      self.missed = self.missed + 1
      table.remove(self.news, 1)
    end
  end
end

---@param options Options
---@param progress Progress
---@return McpSeat
function Seat.new(options, progress)
  local self = setmetatable({ shown = {}, beside = {}, entry_count = 0 }, Seat)
  self:forget()
  local source = { ---@type any
    write = function(_, lines)
      table.insert(self.shown, lines)
    end,
  }
  self.display = Display.new(source, true, false)
  self.sitting =
    Sitting.new(options, { is_confined = not options.allow_host, folder = options.targets[1].path })
  function self.sitting.on_failure(failure)
    table.insert(self.beside, failure)
  end
  timeline.listen(function(event)
    self:note(event, progress)
  end)
  return self
end

---@private
function Seat:forget()
  self.printed, self.printed_bytes, self.news, self.missed, self.pictures = {}, 0, {}, 0, {}
end

---@private
---@param failure Failure
---@param line? integer
---@return McpAnswer
function Seat:failed(failure, line)
  local verdict = failure.verdict == "not_run" and "error" or failure.verdict or "cancelled"
  return {
    is_error = true,
    text = ("%s: %s"):format(verdict, self:render("failure", failure, line)),
  }
end

---@private
---@return McpAnswer
function Seat:start()
  local game = self.sitting.game
  local failure = self.sitting.evaluator:call(function()
    game:mend()
  end).failure
  if failure then
    return self:failed(failure)
  end
  local sides = {}
  for index, id in ipairs(text.sorted_keys(game.sides)) do
    local player = game.sides[id].player
    sides[index] = player and ("%s (the player %s)"):format(id, player) or id
  end
  return { text = ("ok: %s, with %s"):format(game.plan.label, table.concat(sides, ", ")) }
end

---@private
---@param order McpOrder
---@return McpAnswer
function Seat:evaluate(order)
  self.sitting:mend_before(order.source)
  local evaluation = self.sitting.evaluator:evaluate(order.source)
  local failure = evaluation.failure
  if failure then
    local outermost = order.source:find("\n%s*%S") and failure.frames[#failure.frames]
    return self:failed(failure, outermost and outermost.line or nil)
  end
  local shown = evaluation.shown ~= '""' and evaluation.shown
  return { text = shown and "ok: " .. shown or "ok" }
end

---@private
---@param order McpOrder
---@return McpAnswer
function Seat:act(order)
  local evaluator, variable = self.sitting.evaluator, order.player or "client"
  self.sitting:mend_before("")
  local found = evaluator:evaluate(variable, true)
  local player = found.values and found.values[1] ---@type any
  if found.failure then
    return self:failed(found.failure)
  elseif getmetatable(player) ~= Player then
    errors.raise(
      "misuse",
      '%s is no player; make one in Lua: %s = bot{ name = "Alex" }',
      variable,
      variable
    )
  end
  local outcome
  local failure = evaluator:call(function()
    outcome = player_tools.call(player, order.tool, order.arguments, variable)
  end).failure
  if failure then
    return self:failed(failure)
  end
  if outcome.lines[1] then
    evaluator.transcript:add(table.concat(outcome.lines, "\n"), 0)
  end
  if outcome.png then
    artifacts.screenshot(order.tool, outcome.png, player.id)
  end
  return { is_error = not outcome.ok, text = (outcome.ok and "ok: " or "fail: ") .. outcome.text }
end

---@private
---@return {source: string, checks: integer}[] entries, string? remark
function Seat:new_entries()
  local all, entries, checks = self.sitting.evaluator.transcript.entries, json.array(), 0
  for index, entry in ipairs(all) do
    entries[index] = { source = secrets.hide(entry.source), checks = entry.checks }
    checks, all[index] = checks + entry.checks, nil
  end
  self.entry_count = self.entry_count + #entries
  local held = checks > 0 and ("; %d check%s held"):format(checks, checks > 1 and "s" or "") or ""
  return entries, entries[1] and ("[entry %d%s]"):format(self.entry_count, held)
end

---Adds all that has happened since the last report.
---@private
---@param answer McpAnswer
---@return McpReport
function Seat:report(answer)
  local entries, remark = self:new_entries()
  local lines, game = { answer.text }, self.sitting.game
  for index, failure in ipairs(self.beside) do
    table.insert(lines, index, self:failed(failure).text .. "\n(That was before this call.)")
  end
  table.move(self.printed, 1, #self.printed, #lines + 1, lines)
  lines[#lines + 1] = self.printed_bytes > MOST_PRINTED and "[what it printed is cut at 1 MB]"
    or nil
  lines[#lines + 1] = remark
  lines[#lines + 1] = self.missed > 0 and ("[%d earlier lines of chat and log]"):format(self.missed)
    or nil
  table.move(self.news, 1, #self.news, #lines + 1, lines)
  local pictures = self.pictures
  local report = {
    is_error = answer.is_error or self.beside[1] ~= nil,
    text = text.printable(secrets.hide(table.concat(lines, "\n"))),
    pictures = table.move(
      pictures,
      math.max(1, #pictures - MOST_PICTURES + 1),
      #pictures,
      1,
      json.array()
    ),
    entries = entries,
    instance = game.plan.instance and game.plan.instance.file,
    is_starting = game:is_starting(),
  }
  self.beside = {}
  self:forget()
  return report
end

---@param order McpOrder
---@return McpReport
function Seat:obey(order)
  local went_well, answer = xpcall(function()
    -- It may have been cancelled before it began.
    task.checkpoint()
    return self[order.verb](self, order)
  end, errors.catch)
  return self:report(went_well and answer or self:failed(answer))
end

---Ends the order that is running. Safe in a binding's callback, and so under a busy script.
---@return boolean was_running
function Seat:cancel()
  return self.sitting.evaluator:cancel(
    errors.new("cancelled", "the call was cancelled", { frames = {} })
  )
end

---Ends the order that is running if it fills the memory. As safe as `cancel`.
function Seat:weigh()
  local function is_heavy()
    return collectgarbage("count") > MOST_MEGABYTES * 1024
  end
  if is_heavy() and collectgarbage() and is_heavy() then
    local message = ("the Lua holds more than %d MB"):format(MOST_MEGABYTES)
    self.sitting.evaluator:cancel(errors.new("script", message, { frames = {} }))
  end
end

---Cancels the tasks that the entries have left running, one of which may be busy.
function Seat:cancel_tasks()
  for running in pairs(self.sitting.attempt.owner.tasks) do
    running:cancel()
  end
end

---@return McpReport
function Seat:close()
  self.sitting:close()
  self:forget()
  return self:report { text = "ok: stopped" }
end

return Seat
