-- What a whole run costs beyond the server's own start and stop, and the scenario's steps.
--
-- A JVM's start varies by more than the figure sought, so both are taken from the same run: the
-- server's process lives from mcrun's "spawn" event to its "exit", and says when it is ready.
local cjson = require "cjson"
local measure = require "_measure"

local ROUNDS = 9

local SCENARIO = [[
server:status()
step("play", function()
  server:command("setblock 0 40 0 stone")
  assert_eq(server:block(0, 40, 0).name, "minecraft:stone")
end)
]]

---@return table<string, table> events the first of each kind, or of each kind and side
local function read_timeline()
  local events = {}
  for line in io.lines(measure.EVIDENCE .. "/timeline.jsonl") do
    local event = cjson.decode(line)
    local key = event.kind == "ready" and "ready " .. event.side or event.kind
    events[key] = events[key] or event
  end
  return events
end

local function run(side)
  local figures = { whole = {}, start = {}, join = {}, steps = {}, stop = {}, ours = {} }
  local file = measure.file("lifecycle.lua", SCENARIO)
  for round = 1, ROUNDS do
    local whole = measure.once(measure.mcrun("--instance=sandbox", "--side=" .. side, file)).wall
    local events = read_timeline()
    local parts = {
      start = events["ready server"].announced_after_ms,
      join = events["ready client"] and events["ready client"].duration_ms or 0,
      steps = events.step_end.duration_ms,
      stop = events.exit.t - events.stopping.t,
    }
    parts.whole, parts.ours = whole, whole - parts.start - parts.steps - parts.stop
    for name, list in pairs(figures) do
      list[round] = parts[name]
    end
  end
  for name, list in pairs(figures) do
    figures[name] = measure.median(list)
  end
  local line =
    "  whole run %.0f ms: the server's start %.0f, steps %.0f, its stop %.0f, the rest %.0f"
  print(line:format(figures.whole, figures.start, figures.steps, figures.stop, figures.ours))
  return figures
end

test("a run with a server", function()
  measure.goal("milliseconds beyond start, steps and stop", run("server").ours, { at_most = 100 })
end)

test("a run with a server and a player", function()
  local figures = run("both")
  -- A cold JVM's first login is the server's own work too: the bot only waits through it.
  print(("  of the rest, %.0f ms are the server's first login"):format(figures.join))
  local beyond = figures.ours - figures.join
  measure.goal("milliseconds beyond start, login, steps and stop", beyond, { at_most = 100 })
end)
