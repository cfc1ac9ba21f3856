-- The routes on which all else stands: the status, commands, the log and chat.
local Stage = require "mcrun.cli.conform.stage"
local expect = require "mcrun.cli.conform.expect"
local space = require "mcrun.game.space"

---Has the side log a word that it has never logged.
---@param it Subject
---@param stage Stage
---@return string marker
local function log_something(it, stage)
  local marker = Stage.marker()
  if it.kind == "server" then
    stage:run("say %s", marker)
  else
    stage:run('tellraw %s "%s"', stage:need_player(), marker)
  end
  return marker
end

---@type Check[]
return {
  {
    "/status",
    does = "names its side and its actions; a server's clock runs",
    works_in_menu = true,
    only_reads = true,
    run = function(it)
      local status = it:call("/status")
      expect.equal(status.side, it.kind, "side")
      for _, action in ipairs(status.actions or {}) do
        expect.that(it.declared["/action/" .. action], action .. " is in actions, not in routes")
      end
      -- An empty server may pause.
      local clock = status.tick and "tick" or "gameTime"
      if status[clock] and not status.frozen and (status.players or 0) > 0 then
        expect.soon(function()
          expect.that(it:call("/status")[clock] > status[clock], clock .. " stands still")
        end)
      end
    end,
  },
  {
    "/bedd/op",
    does = "reaches the game, and passes on its refusal",
    sample = { op = "ping" },
    works_in_menu = true,
    only_reads = true,
    run = function(it)
      expect.equal(it:call("/bedd/op", { op = "ping" }).pid, it.status.pid, "the pid of ping")
      it:refuses(400, "/bedd/op", { op = Stage.marker() })
    end,
  },
  {
    "/tick/times",
    does = "its percentiles are in order, and it keeps to n",
    sample = { n = 5 },
    only_reads = true,
    run = function(it)
      expect.soon(function()
        expect.equal(it:call("/tick/times", { n = 2 }).count, 2, "count")
      end)
      local times = it:call("/tick/times")
      local is_ordered = times.p50 <= times.p95
        and times.p95 <= times.p99
        and times.p99 <= times.max
      expect.that(is_ordered and times.max > 0, "the percentiles are not in order")
    end,
  },
  {
    "/mods",
    does = "its count, ids and list agree",
    works_in_menu = true,
    only_reads = true,
    run = function(it)
      local data = it:call("/mods")
      expect.equal(data.count, #data.mods, "count")
      expect.equal(data.ids, expect.lines_of(data.mods, "id"):gsub("\n", ","), "ids")
    end,
  },
  {
    "/command",
    side = "server",
    does = "tells ok, unchanged, failed and invalid apart, and gives the output",
    sample = { cmd = "list" },
    run = function(it, stage)
      local function expect_outcome(outcome, line)
        expect.equal(stage:try("%s", line).outcome, outcome, "the outcome of " .. line)
      end
      local unknown = it:call("/command", { cmd = Stage.marker() })
      expect.equal(unknown.outcome, "invalid", "the outcome of a command that does not exist")
      local cell, result = stage:put(2, 1, "gold_block")
      local place = space.words(cell)
      expect.block(stage, cell, "gold_block")
      expect.that(result.output:find("%S"), "setblock has no output")
      expect_outcome("unchanged", ("setblock %s gold_block"):format(place))
      it:except_in_mod("does not tell that a command succeeded", function()
        local said = it:call("/command", { cmd = "/say " .. Stage.marker() })
        -- It answers in the log alone, which RCON does not have.
        local is_rcon = it.side.driver.name == "console" and not it.side.log
        expect.equal(said.outcome, is_rcon and "unknown" or "ok", "the outcome of /say")
        expect_outcome("failed", ("execute if block %s dirt"):format(place))
      end)
    end,
  },
  {
    "/log/tail",
    does = "holds what was just logged, and keeps to n",
    sample = { n = 5 },
    only_reads = true,
    run = function(it, stage)
      local first, second = log_something(it, stage), log_something(it, stage)
      local log = expect.soon(function()
        local log = expect.lines_of(it:call("/log/tail", { n = 200 }).lines, "message")
        expect.has(log, second, "the log")
        return log
      end)
      expect.that(log:find(first .. ".*" .. second), "two new lines must come oldest first")
      expect.equal(#it:call("/log/tail", { n = 1 }).lines, 1, "the number of lines for n=1")
    end,
  },
  {
    "/events",
    does = "gives a new line once, after its cursor",
    sample = { since = 0, waitMs = 0 },
    only_reads = true,
    run = function(it, stage)
      local cursor = it:call("/events").cursor
      local marker = log_something(it, stage)
      local page = expect.soon(function()
        local page = it:call("/events", { since = cursor, waitMs = 1000 })
        expect.has(expect.lines_of(page.events, "message"), marker, "the events")
        return page
      end)
      for index, event in ipairs(page.events) do
        expect.equal(event.seq, cursor + page.dropped + index, "seq")
      end
      for _, event in ipairs(it:call("/events", { since = page.cursor }).events) do
        expect.that(event.seq > page.events[#page.events].seq, "an event came twice")
      end
    end,
  },
  {
    "/run/dump",
    does = "holds what was just logged",
    run = function(it, stage)
      local marker = log_something(it, stage)
      -- Each dump leaves a file, so the waiting is done elsewhere.
      if it.kind == "client" then
        expect.in_chat(it, marker)
      end
      local logs = it:call("/run/dump", { n = 200 }).logs
      expect.has(expect.lines_of(logs or {}, "message"), marker, "logs")
    end,
  },
  {
    "/chat/tail",
    does = "ends with what was just said, and keeps to n",
    sample = { n = 5 },
    only_reads = true,
    run = function(it, stage)
      log_something(it, stage)
      local marker = log_something(it, stage)
      expect.in_chat(it, marker)
      it:except_in_mod("may give the oldest lines, not the newest", function()
        local lines = table.concat(it:call("/chat/tail", { n = 20 }).lines, "\n")
        expect.that(lines:find("mcrun.*" .. marker), "two new lines must come oldest first")
      end)
      expect.equal(#it:call("/chat/tail", { n = 1 }).lines, 1, "the number of lines for n=1")
    end,
  },
  {
    "/command",
    side = "client",
    does = "reaches the server",
    sample = { cmd = "list" },
    run = function(it, stage)
      local marker = Stage.marker()
      local line = ("msg %s %s"):format(stage:need_player(), marker)
      expect.equal(it:call("/command", { cmd = line }).sent, true, "sent")
      expect.in_chat(it, marker)
    end,
  },
  {
    "/chat/send",
    does = "what it says comes back",
    sample = { message = "mcrun conform" },
    run = function(it)
      local marker = Stage.marker()
      expect.has(it:call("/chat/send", { message = marker }), { sent = marker, via = "chat" })
      expect.in_chat(it, marker)
    end,
  },
  {
    "/connect",
    does = "stays in the world that it is in",
    run = function(it)
      expect.equal(it:call("/connect").alreadyInWorld, true, "alreadyInWorld")
      expect.equal(it:call("/status").inWorld, true, "inWorld")
    end,
  },
  {
    "/world/singleplayer",
    why_not = "it would create a world",
    is_off_limits = true,
  },
  { "/world/leave", why_not = "it would leave the world", is_off_limits = true },
  { "/quit", why_not = "it would end the game", is_off_limits = true },
}
