-- The exceptions in the logs of a game's sides, grouped by what was thrown and where.
local Traces = require "mcrun.game.traces"
local blame = require "mcrun.game.blame"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local exceptions = {}

local MOST_GROUPS, GROUPING_FRAMES = 100, 3
local QUIET_SECONDS, PATIENCE_SECONDS, POLL_SECONDS = 0.05, 1, 0.005
local SEARCHED_LINES = 1000

---@class ExceptionGroup
---@field key string
---@field trace Trace the first of them
---@field count integer
---@field at_start? boolean

---@class Tally: {[integer]: ExceptionGroup}
---@field by_key table<string, ExceptionGroup>
---@field overflow integer how many found no room

---@class Watcher
---@field game Game
---@field id string the side's
---@field output? Output what it reads; without one, the side's log stream
---@field traces Traces
---@field start Tally
---@field recent Tally since the last test ended
---@field unreported Tally
---@field is_starting? boolean
---@field suspects? Suspects

---@class Launch
---@field thrown_at_start? {groups: ExceptionGroup[], overflow: integer} for the runs that find it warm

---By side, for the game that is in use.
---@type table<string, Watcher>
local watchers = {}

---@return Tally
local function new_tally()
  return { by_key = {}, overflow = 0 }
end

---@param tally Tally
---@param key string
---@param trace Trace
---@param at_start? boolean
---@param times integer
local function count(tally, key, trace, at_start, times)
  local group = tally.by_key[key]
  if group then
    group.count = group.count + times
  elseif #tally < MOST_GROUPS then
    group = { key = key, trace = trace, count = times, at_start = at_start }
    tally[#tally + 1], tally.by_key[key] = group, group
  else
    tally.overflow = tally.overflow + times
  end
end

---Coordinates, ids and counts in a message do not make it another exception.
---@param trace Trace
---@return string
local function key_of(trace)
  local cause = trace[#trace]
  local message = (cause.message or ""):gsub("%f[%w]%x*%d%x*%f[%W]", "#"):gsub("%-#", "#")
  local frames = table.concat(cause.frames, "\n", 1, math.min(#cause.frames, GROUPING_FRAMES))
  return table.concat({ trace[1].type, cause.type, message, frames }, "\n")
end

---@param game Game
---@param id string
---@return Watcher
local function new_watcher(game, id)
  local watcher = { game = game, id = id }
  watcher.start, watcher.recent, watcher.unreported = new_tally(), new_tally(), new_tally()
  watcher.traces = Traces.new(function(trace)
    local key, at_start = key_of(trace), watcher.is_starting
    count(at_start and watcher.start or watcher.recent, key, trace, at_start, 1)
    count(watcher.unreported, key, trace, at_start, 1)
  end)
  return watcher
end

timeline.on("log", function(event)
  local watcher = watchers[event.side]
  if watcher and not watcher.output then
    for line in event.text:gmatch("[^\r\n]+") do
      watcher.traces:read(line)
    end
  end
end)

timeline.on("test_end", function(event)
  for _, watcher in pairs(event.dropped and {} or watchers) do
    watcher.recent = new_tally()
  end
end)

timeline.on("game", function()
  watchers = {}
end)

---@param watcher Watcher
---@param lines Stream
---@param launch Launch
local function read_start(watcher, lines, launch)
  local traces, start = watcher.traces, watcher.start
  traces:flush()
  watcher.is_starting = true
  for position = lines.first, lines.last do
    traces:read(lines.items[position])
  end
  traces:flush()
  watcher.is_starting = nil
  launch.thrown_at_start = { groups = tables.joined(start), overflow = start.overflow }
end

---A warm game is as broken as its start left it, so its tests are judged by that too.
---@param watcher Watcher
---@param launch Launch
local function recall_start(watcher, launch)
  local thrown = launch.thrown_at_start or { groups = {}, overflow = 0 }
  for _, tally in ipairs { watcher.start, watcher.unreported } do
    for _, group in ipairs(thrown.groups) do
      count(tally, group.key, group.trace, true, group.count)
    end
    tally.overflow = tally.overflow + thrown.overflow
  end
end

---Follows a side from now on. After a restart, call it again with the new output.
---@param game Game
---@param id string
---@param output? Output whose lines so far are those of the start; without it, the log stream
---@param is_warm? boolean an earlier run saw the start
function exceptions.watch(game, id, output, is_warm)
  local watcher = watchers[id] or new_watcher(game, id)
  watchers[id] = watcher
  if not output or output == watcher.output then
    return
  end
  local traces, launch = watcher.traces, game.programs.running[id].launch
  watcher.output = output
  if is_warm then
    recall_start(watcher, launch)
  else
    read_start(watcher, output.lines, launch)
  end
  output:listen(function(line)
    traces:read(line)
  end)
end

---Takes in the games that nothing watches yet, such as one that never got ready.
---@param game Game
function exceptions.watch_all(game)
  for id, program in pairs(game.programs.running) do
    if program.launch.stop and program.output then
      exceptions.watch(game, id, program.output, program.is_warm)
    end
  end
end

---@param watcher Watcher
---@return Suspects
local function suspects_of(watcher)
  local game = watcher.game
  local member, instance = game:member(watcher.id), game.plan.instance
  local added = member and member.mods or game.client_mods
  local all = tables.joined(added)
  local client = not member and instance and instance.client
  local folder = member and member.instance.dir or client and client.gameDir
  local loader = member and member.instance.loader
    or client and client.loader
    or instance and instance.loader
  if folder and loader then
    tables.append(all, require("mcrun.game.mods").installed(folder, loader))
  end
  return blame.suspects(all)
end

---@param watcher Watcher
---@param group ExceptionGroup
---@return Event
local function describe(watcher, group)
  watcher.suspects = watcher.suspects or suspects_of(watcher)
  local cause = group.trace[#group.trace]
  return {
    kind = "exception",
    side = watcher.id,
    group = group.key,
    type = cause.type,
    message = cause.message,
    mod = blame.find(group.trace, watcher.suspects),
    count = group.count,
    at_start = group.at_start,
    trace = Traces.render(group.trace),
  }
end

---Nothing marks the end of a trace, so the last one is taken as whole once the log is quiet.
---@param watcher Watcher
local function await_quiet(watcher)
  local traces, deadline = watcher.traces, system.now() + PATIENCE_SECONDS
  repeat
    local taken = traces.lines_taken
    task.sleep(QUIET_SECONDS)
  until taken == traces.lines_taken or system.now() > deadline
  traces:flush()
end

---A probe can tell of a line before the output brings it.
---@param output Output
---@param log Stream
local function await_output(output, log)
  local newest, deadline = log.items[log.last], system.now() + PATIENCE_SECONDS
  local wanted, position =
    newest and newest.text:match("^[^\n]*"), output.lines.last - SEARCHED_LINES
  while wanted and system.now() < deadline do
    for _, line in ipairs(output.lines:after(position)) do
      if text.contains(text.plain(line), wanted) then
        return
      end
    end
    position = output.lines.last
    task.sleep(POLL_SECONDS)
  end
end

---Puts on the timeline what has been thrown since the last call.
function exceptions.report()
  for _, id in ipairs(text.sorted_keys(watchers)) do
    local watcher = watchers[id]
    if watcher.traces:is_reading() then
      await_quiet(watcher)
    end
    local tally = watcher.unreported
    watcher.unreported = new_tally()
    for _, group in ipairs(tally) do
      timeline.emit(describe(watcher, group))
    end
    if tally.overflow > 0 then
      timeline.emit { kind = "exception", side = id, count = tally.overflow }
    end
  end
end

---@param side Side
---@return "whole"|"broken"|nil view of its log; nil if mcrun has none
function exceptions.view_of(side)
  local watcher = watchers[side.id]
  if watcher and watcher.output then
    return "whole"
  end
  return watcher and side.log and (side.log.gap > 0 and "broken" or "whole")
end

---What a side that has just been synced threw in this test, and if asked while it started.
---@param side Side of which mcrun has a view
---@param with_start boolean
---@return Event[] groups, integer overflow how many more were not kept
function exceptions.thrown(side, with_start)
  local watcher, found, overflow = watchers[side.id], {}, 0
  if watcher.output and side.log then
    await_output(watcher.output, side.log)
  end
  await_quiet(watcher)
  for _, tally in ipairs { watcher.recent, with_start and watcher.start or nil } do
    for _, group in ipairs(tally) do
      found[#found + 1] = describe(watcher, group)
    end
    overflow = overflow + tally.overflow
  end
  return found, overflow
end

return exceptions
