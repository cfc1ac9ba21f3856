-- What a person sees: a live status line on a terminal, plain lines elsewhere.
local Results = require "mcrun.report.results"
local attempts = require "mcrun.report.attempts"
local describe_failure = require "mcrun.report.failure"
local files = require "mcrun.core.files"
local github = require "mcrun.report.github"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local RED, GREEN, YELLOW, DIM = 31, 32, 33, 2
local LONGEST_STEP = 120
local CLEAR_LINE = "\r\27[K"
-- The status is cut at the terminal's edge instead of wrapping, so one line is all there is to clear.
local WRAP_OFF, WRAP_ON = "\27[?7l", "\27[?7h"
local SPINNER = { "⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏" }

local SHOWN_EXCEPTIONS, LONGEST_EXCEPTION = 5, 200
---How many tests a screen is taken to hold.
local SCREENFUL = 10

local LABELS = { pass = "PASS", fail = "FAIL", skipped = "SKIP", not_run = "NOT RUN" }
local COLOURS = { pass = GREEN, skipped = YELLOW }

---@class Console
---@field package out file*
---@field package results Results
---@field package is_live boolean
---@field package has_colour boolean
---@field package is_paused? boolean a prompt has the terminal
---@field package shows_status? boolean
---@field package activity? string what the status line says instead of the test
---@field package began number
---@field package ticks integer
---@field package file? string the last one named
---@field package label? string of the last game named
local Console = {}
Console.__index = Console

---@param out file*
---@param results Results which must see each event first
---@return Console
function Console.new(out, results)
  local is_live = system.is_terminal(out) and os.getenv("TERM") ~= "dumb"
  local self = { out = out, results = results, is_live = is_live, ticks = 0, began = system.now() }
  self.has_colour = is_live and (os.getenv("NO_COLOR") or "") == ""
  return setmetatable(self, Console)
end

---@package
---@param content string
---@param colour integer
---@return string
function Console:paint(content, colour)
  return self.has_colour and ("\27[%dm%s\27[0m"):format(colour, content) or content
end

---@package
---@param line string already printable
function Console:write(line)
  self.out:write(self.shows_status and CLEAR_LINE or "", github.defuse(line), "\n")
  self.shows_status = false
end

---@package
---@param test TestResult
function Console:name_file(test)
  local file = self.results:qualify(test.file, test.instance)
  if self.file ~= file then
    self.file = file
    self:write("\n" .. text.printable(file))
  end
end

---@package
---@param test TestResult
function Console:show_test(test)
  self:name_file(test)
  local label =
    self:paint(LABELS[test.verdict] or test.verdict:upper(), COLOURS[test.verdict] or RED)
  local remark = test.verdict == "skipped" and test.reason or text.duration(test.duration_ms / 1000)
  remark = test.attempts and attempts.score(test) .. ", " .. remark or remark
  self:write(
    ("%s %s %s"):format(
      label,
      text.printable(test.name),
      self:paint(text.printable("(" .. remark .. ")"), DIM)
    )
  )
  if Results.is_bad(test.verdict) and test.verdict ~= "not_run" then
    self:write(text.indent(describe_failure(test), "  "))
  end
end

---By kind of event; each takes the console and the event.
local SHOW = {}

function SHOW.game(self, event)
  if event.worker and event.label == self.label then
    return
  end
  self.label = event.label
  local heading = ("mcrun %s, %s"):format(self.results.run.version, event.label)
  self:write((self.file and "\n" or "") .. text.printable(heading))
end

function SHOW.starting(self, event)
  self.activity, self.began = "starting the " .. event.side, system.now()
end

function SHOW.ready(self, event)
  local who = event.worker and event.worker .. ": " .. event.side or event.side
  local what = event.player and "joined as " .. event.player or "ready"
  self:write(
    self:paint(
      text.printable(("%s %s in %s"):format(who, what, text.duration(event.duration_ms / 1000))),
      DIM
    )
  )
  self.activity, self.began = nil, system.now()
end

function SHOW.stopping(self)
  self.activity, self.began = "stopping the game", system.now()
end

function SHOW.test_start(self)
  self.activity, self.began = nil, system.now()
end

function SHOW.step_end(self, event)
  self:name_file(self.results.open)
  local label = event.verdict == "pass" and "ok  " or LABELS[event.verdict] or event.verdict:upper()
  self:write(
    "  " .. self:paint(label, COLOURS[event.verdict] or RED) .. " " .. text.printable(event.id)
  )
end

function SHOW.test_end(self, event)
  local test = self.results.latest
  if event.again and Results.is_bad(event.verdict) then
    self:name_file(test)
    local line = ("  attempt %d of '%s' failed"):format(#(test.attempts or { test }), test.name)
    self:write(self:paint(text.printable(line), YELLOW))
  elseif not event.dropped and not event.again then
    self:show_test(test)
  end
end

function SHOW.failure(self)
  local results = self.results
  if not results.open and results.latest then
    self:show_test(results.latest)
  end
end

function SHOW.print(self, event)
  self:write(text.printable(event.text))
end

function SHOW.artifact(self, event)
  if event.replay then
    self:write(self:paint(text.printable("Replay: " .. event.replay), DIM))
  end
end

---A model is slow, so its steps are shown as they come.
function SHOW.agent_result(self, event)
  local said = text.shorten(event.text:gsub("\n.*", " …"), LONGEST_STEP)
  local line = ("  %s: %s%s: %s"):format(event.side, event.tool, event.ok and "" or " failed", said)
  self:write(self:paint(text.printable(line):gsub("\n", " "), DIM))
end

function SHOW.agent_end(self, event)
  local line = "  %s stopped (%s) at step %d, after %d tokens"
  self:write(
    self:paint(text.printable(line:format(event.side, event.ended, event.steps, event.tokens)), DIM)
  )
end

function SHOW.note(self, event)
  self:write(self:paint(text.printable(event.message), YELLOW))
end
SHOW.problem = SHOW.note

function SHOW.question(self, event)
  local choices = event.choices and "\n" .. text.indent(event.choices, "  - ") or ""
  self:write(self:paint(text.printable(event.text .. choices), YELLOW))
end

function SHOW.paused(self)
  self:write("")
  self.is_paused = true
end

---@param event Event
function Console:show(event)
  local show = SHOW[event.kind]
  self.is_paused = self.is_paused and event.kind ~= "resumed"
  if show and not self.is_paused then
    show(self, event)
    if event.kind ~= "step_end" then
      self.out:flush()
    end
  end
end

---Called several times a second.
function Console:tick()
  local test, step = self.results.open, self.results.step
  local doing = self.activity or test and test.name .. (step and " › " .. step.id or "")
  if self.is_live and doing and not self.is_paused then
    self.ticks = self.ticks + 1
    local status = ("%s %.1f s  %s"):format(
      SPINNER[self.ticks % #SPINNER + 1],
      system.now() - self.began,
      doing
    )
    self.out:write(
      CLEAR_LINE,
      WRAP_OFF,
      self:paint(text.printable(status):gsub("\n", " "), DIM),
      WRAP_ON
    )
    self.shows_status = true
  end
  self.out:flush()
end

---@package
function Console:show_exceptions()
  local results = self.results
  local lines = { "\nExceptions in the game's log (summary.md has their traces):" }
  for index = 1, math.min(#results.exceptions, SHOWN_EXCEPTIONS) do
    lines[index + 1] =
      text.shorten(results:describe_exception(results.exceptions[index]), LONGEST_EXCEPTION)
  end
  lines[#lines + 1] = results.exceptions[SHOWN_EXCEPTIONS + 1] and "and more"
  self:write(self:paint(text.printable(table.concat(lines, "\n  ")), YELLOW))
end

---In a long run the failures have scrolled away, and CI shows only the end of its log.
---@package
function Console:recall_failures()
  local results, lines = self.results, {}
  for _, test in ipairs(results.tests[SCREENFUL + 1] and results.tests or {}) do
    if Results.is_bad(test.verdict) and test.verdict ~= "not_run" then
      lines[#lines + 1] = ("%s: %s"):format(results:qualify(test.file, test.instance), test.name)
    end
  end
  if lines[1] then
    local shown = table.concat(lines, "\n  ", 1, math.min(#lines, SCREENFUL))
    local more = lines[SCREENFUL + 1] and ("\n  and %d more"):format(#lines - SCREENFUL) or ""
    self:write(self:paint(text.printable("\nDid not pass:\n  " .. shown .. more), RED))
  end
end

function Console:show_totals()
  local results = self.results
  local verdict, reason = results:verdict()
  if results.exceptions[1] then
    self:show_exceptions()
  end
  self:recall_failures()
  self:write("\nEvidence: " .. text.printable(results.run.evidence))
  self:write("Report: " .. text.printable(files.join(results.run.evidence, "report.html")))
  local replay = results:replay()
  if replay then
    self:write(text.printable(replay))
  end
  if reason then
    self:write(self:paint(text.printable(("%s: %s"):format(verdict, reason)), RED))
  end
  for _, instance in ipairs(results.instances[2] and results.instances or {}) do
    self:write(text.printable(instance) .. ": " .. results:totals(instance))
  end
  self:write(self:paint(results:totals(), COLOURS[verdict] or RED))
  self.out:flush()
end

return Console
