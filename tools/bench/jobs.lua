-- What a second job gains on a suite that mostly waits, with the games' starts and stops counted.
local measure = require "_measure"

local FILES, ROUNDS = 8, 1

local SCENARIO = [[
server:command("say begin")
sleep(5)
server:command("say end")
client:wait_chat("end")
]]

test("a suite that mostly waits", function()
  local paths = {}
  for index = 1, FILES do
    paths[index] = measure.file(("waits-%d.lua"):format(index), SCENARIO)
  end
  local costs = measure.side_by_side(ROUNDS, {
    one = measure.mcrun("--instance=sandbox", table.unpack(paths)),
    two = measure.mcrun("--instance=sandbox", "--jobs=2", table.unpack(paths)),
  })
  measure.show("one job", costs.one)
  measure.show("two jobs", costs.two)
  measure.goal("times as fast with --jobs 2", costs.one.wall / costs.two.wall, { at_least = 1.7 })
end)
