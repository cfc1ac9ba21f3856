-- What an entry costs at the prompt, and how soon a wait returns after its event.
local measure = require "_measure"

local function through_pipe(label, input)
  local path = measure.file("repl-input", input)
  local command = { "sh", "-c", 'cat "$0" | "$@" > /dev/null', path }
  local mcrun = measure.mcrun("repl")
  table.move(mcrun, 1, #mcrun, #command + 1, command)
  local cost = measure.side_by_side(3, { [label] = command })[label]
  measure.show(label, cost)
  return cost.cpu
end

test("entries through a pipe", function()
  local function lines(count)
    return through_pipe(count * 2 .. " entries", ("local x = 1\nx + 1\n"):rep(count))
  end
  local function long_line(bytes)
    return through_pipe(("a line of %d bytes"):format(bytes), ('#"%s"\n'):format(("x"):rep(bytes)))
  end
  measure.goal("ms for a whole short session", lines(1), { at_most = 30 })
  local quarter, whole = lines(2500), lines(10000)
  measure.goal("µs an entry", whole / 20, { at_most = 100 })
  measure.goal("the time for four times the entries", whole / quarter, { at_most = 5 })
  quarter, whole = long_line(2000000), long_line(8000000)
  measure.goal("the time for four times the bytes", whole / quarter, { at_most = 5 })
end)

-- The clock starts at the first news of any kind after the command, so the figure errs high.
local WAKING = [[
local timeline = require "mcrun.core.timeline"
local notify, first_news = timeline.activity.notify, nil
function timeline.activity.notify(signal)
  first_news = first_news or now()
  notify(signal)
end

local function time(name, command, wait)
  local lags = {}
  for round = 1, 21 do
    local waiter = spawn(function()
      wait(round)
      return now() - first_news
    end)
    -- By now the wait polls slowly, so only the event can wake it in time.
    sleep(0.16)
    first_news = nil
    server:command(command:format(round))
    lags[round] = waiter:wait() * 1000
  end
  print(name .. " lags " .. json.encode(lags))
end

probe.connect(client)
time("log", "say log %d.", function(round)
  server:wait_log(("log %d."):format(round))
end)
time("chat", "say chat %d.", function(round)
  client:wait_chat(("chat %d."):format(round))
end)
time("block", "setblock %d 45 3 stone", function(round)
  wait_until(function()
    return client:block(round, 45, 3).name == "minecraft:stone"
  end)
end)
]]

test("a wait wakes on its event", function()
  local scenario = measure.file("waking.lua", WAKING)
  local output = measure.once(measure.mcrun("--instance=sandbox", "--fresh", scenario)).output
  for _, name in ipairs { "log", "chat", "block" } do
    local lags = json.decode(assert_match(output, name .. " lags (.*)"))
    measure.goal(("ms until a %s wait returns"):format(name), measure.median(lags), { at_most = 2 })
  end
end)
