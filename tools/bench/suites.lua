-- What isolation adds to a test, and how fast an idle sandbox runs its ticks.
local measure = require "_measure"

local TESTS, TICKS = 40, 1200

---@return number milliseconds for each test, once the JVM is warm
local function cost_of(name, options, body)
  local source = [[
    local began
    for number = 1, %d * 2 do
      test("t" .. number, { %s }, function()
        began = number == %d + 1 and system.now() or began
        %s
        assert(client:position())
      end)
    end
    after_all(function()
      print("each took " .. (system.now() - began) * 1000 / %d)
    end)
  ]]
  source = source:format(TESTS, options, TESTS, body, TESTS)
  local path =
    measure.file(name .. ".lua", 'local system = require "mcrun.host.system"\n' .. source)
  return tonumber(
    measure.once(measure.mcrun("--instance=sandbox", path)).output:match("took (%S+)")
  )
end

test("isolation", function()
  local plain = cost_of("plain", "", "")
  local in_arena = cost_of("arena", "", "arena {}")
  local as_player = cost_of("player", 'isolate = "player"', "")
  local both = cost_of("both", 'isolate = "player"', "arena {}")
  measure.goal("ms that an arena adds", in_arena - plain, { at_most = 100 })
  measure.goal("ms that a new player adds", as_player - plain, { at_most = 100 })
  measure.goal("ms that both add", both - plain, { at_most = 100 })
end)

test("ticks", function()
  local source = ([[
    server:status()
    local began = now()
    server:ticks(%d)
    print("they took " .. now() - began)
    assert(server:status().frozen)
  ]]):format(TICKS)
  local run = measure.once(measure.mcrun("--instance=sandbox", measure.file("ticks.lua", source)))
  measure.goal("seconds for 1,200 ticks", tonumber(run.output:match("took (%S+)")), { at_most = 3 })
end)
