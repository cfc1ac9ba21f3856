-- The live game, as the server sees it. Another mcrun holds it and runs the model's Lua, so that
-- nothing which that Lua prints or gets stuck in can reach the protocol.
local Project = require "mcrun.mcp.project"
local channel = require "mcrun.mcp.channel"
local errors = require "mcrun.core.errors"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"

---A call that has not ended this long after its cancellation is stuck in C.
local STUCK_SECONDS = 3
---A busy script lets only input through, so the word to weigh its memory has to come from here.
local WEIGHING_SECONDS = 0.2
local KEPT_LINES = 20

---@class McpOrder
---@field verb "start"|"evaluate"|"act"|"cancel"|"weigh"
---@field source? string
---@field tool? string
---@field arguments? table
---@field player? string

---@class McpReport: McpAnswer
---@field entries {source: string, checks: integer}[] those that the order added to the transcript
---@field instance? string its file
---@field is_starting? boolean the game is on its way up

---@class McpLive
---@field private entries {source: string, checks: integer}[] what worked in the newest game
---@field private instance? string the file of that game's
---@field private project McpProject
---@field private process? Process
---@field private wanted? string the instance that the model last named
---@field private last? Task the last in the queue
---@field private report? McpReport
---@field private progress? Progress
---@field private stray string[] the last lines that it printed beside its reports
---@field private loss? string why the last game is gone, until the model has been told
local Live = {}
Live.__index = Live

---@param project McpProject
---@return McpLive
function Live.new(project)
  return setmetatable({ project = project, entries = {}, stray = {} }, Live)
end

---Runs `body` after the calls that came before. It is not cancelled with its caller, since the next
---must find things in order; it is told instead.
---@private
---@param body fun(is_cancelled: fun(): boolean): McpAnswer?
---@return McpAnswer
function Live:in_turn(body)
  local caller, before = task.current(), self.last
  local function is_cancelled()
    return caller.root.reason ~= nil
  end
  local turn = task.spawn(function()
    if before then
      before:finish()
    end
    return not is_cancelled() and body(is_cancelled)
  end)
  self.last = turn
  local _ <close> = task.on_exit(function()
    turn:wake()
  end)
  return turn:join()
end

---@private
---@param instance? string
function Live:open(instance)
  local words = tables.joined(self.project:instance_words(instance), {
    "--evidence=" .. self.project:new_evidence("game"),
    self.project:scenario_folder(),
  })
  words[#words + 1] = self.project.options.allow_host and "--allow-host" or nil
  local function on_message(message)
    if not message.progress then
      self.report = message
    elseif self.progress then
      self.progress(message.progress)
    end
  end
  local function on_other(line)
    self.stray[#self.stray + 1] = line
    if #self.stray > KEPT_LINES then
      table.remove(self.stray, 1)
    end
  end
  self.entries, self.stray, self.wanted, self.loss = {}, {}, instance, nil
  local process = self.project:start("_play", words, channel.reader(on_message, on_other))
  errors.need("run mcrun", process:started())
  self.process = process
end

---@private
---@param is_stuck? boolean
function Live:close(is_stuck)
  local process = self.process
  self.process = nil
  if process then
    process:end_input()
    process:wait(is_stuck and 0 or Project.GRACE_SECONDS)
    process:stop()
  end
end

---@private
---@param process Process
function Live:cancel(process)
  process:write(channel.encode { verb = "cancel" })
  process.changed:await(function()
    return self.report or process.code
  end, STUCK_SECONDS)
  if not self.report then
    self.loss = "the cancelled call could not be interrupted"
    self:close(true)
  elseif self.report.is_starting then
    self.loss = self.entries[1] and "its start was cancelled"
    self:close()
  end
end

---@private
---@param order McpOrder
---@param progress Progress
---@param is_cancelled fun(): boolean
---@return McpAnswer?
function Live:exchange(order, progress, is_cancelled)
  local process = self.process --[[@as Process]]
  self.report, self.progress = nil, progress
  process:write(channel.encode(order))
  local function is_over()
    return self.report or process.code or is_cancelled()
  end
  while not process.changed:await(is_over, WEIGHING_SECONDS) do
    process:write(channel.encode { verb = "weigh" })
  end
  self.progress = nil
  if not self.report and not process.code then
    self:cancel(process)
  elseif not self.report then
    local said = self.stray[1] and table.concat(self.stray, "\n") or process:describe_exit()
    self:close()
    return { is_error = true, text = ("error: %s\nNo game is running."):format(said) }
  end
  local report = self.report
  if report then
    self.instance = report.instance
    tables.append(self.entries, report.entries)
  end
  return report
end

---Starts a new game, in place of any that runs.
---@param instance? string
---@param progress Progress
---@return McpAnswer
function Live:start(instance, progress)
  self.project:instance_words(instance)
  return self:in_turn(function(is_cancelled)
    self:close()
    self:open(instance)
    local answer = self:exchange({ verb = "start" }, progress, is_cancelled)
    if answer and answer.is_error then
      self:close()
    end
    return answer
  end)
end

---Has the game do something. It starts when it is first needed.
---@param order McpOrder
---@param progress Progress
---@return McpAnswer
function Live:ask(order, progress)
  return self:in_turn(function(is_cancelled)
    if self.process and self.process.code then
      self.loss = "its mcrun " .. self.process:describe_exit()
      self:close()
    end
    local loss = self.loss
    if loss then
      -- To go on unannounced would let the model take a new world for the old one.
      self.loss = nil
      local message =
        "error: the game is gone: %s. Nothing was done; the next call starts a new one"
      return { is_error = true, text = message:format(loss) }
    elseif not self.process then
      self:open(self.wanted)
    end
    return self:exchange(order, progress, is_cancelled)
  end)
end

---@return McpAnswer
function Live:stop()
  return self:in_turn(function()
    local was_running = self.process ~= nil
    self.report, self.loss = nil, nil
    self:close()
    return self.report or { text = was_running and "ok: stopped" or "ok: no game was running" }
  end)
end

---What has worked, once the calls that came before have ended.
---@return {source: string, checks: integer}[] entries, string? instance
function Live:history()
  if self.last then
    self.last:finish()
  end
  return self.entries, self.instance
end

return Live
