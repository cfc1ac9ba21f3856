-- The runner alone, with many tests and many tasks, beside Node's own test runner.
local measure = require "_measure"

local ROUNDS = 5

local TESTS = {
  lua = [[for n = 1, %d do test("test " .. n, function() assert_eq(n + 1, 1 + n) end) end]],
  node = [[for (let n = 0; n < %d; n++) test(`test ${n}`, () => assert.equal(n + 1, 1 + n));]],
}

local TASKS = {
  lua = [[
    local tasks = {}
    for n = 1, %d do
      tasks[n] = spawn(function()
        for turn = 1, 20 do sleep(0.005) assert_eq(turn + 1, 1 + turn) end
      end)
    end
    for _, task in ipairs(tasks) do task:wait() end
  ]],
  node = [[
    test("tasks", () => Promise.all(Array.from({ length: %d }, async () => {
      for (let turn = 0; turn < 20; turn++) { await sleep(5); assert.equal(turn + 1, 1 + turn); }
    })));
  ]],
}

local NODE_PRELUDE = [[
const assert = require("node:assert");
const test = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
]]

---@param sources {lua: string, node: string}
local function compare(sources, count)
  local function ours(size)
    return measure.mcrun(measure.file(size .. ".lua", sources.lua:format(size)))
  end
  local script = measure.file("runner.js", NODE_PRELUDE .. sources.node:format(count))
  local costs = measure.side_by_side(ROUNDS, {
    tenth = ours(count // 10),
    mcrun = ours(count),
    node = { "node", "--test-reporter=junit", script },
  })
  measure.show("mcrun", costs.mcrun)
  measure.show("node:test", costs.node)
  measure.linear(costs.tenth, costs.mcrun)
  measure.goal("times less CPU", costs.node.cpu / costs.mcrun.cpu, { at_least = 2 })
end

test("5,000 tests", function()
  compare(TESTS, 5000)
end)

test("1,000 tasks", function()
  compare(TASKS, 1000)
end)
