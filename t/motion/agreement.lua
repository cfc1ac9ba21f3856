local harness = require "../_harness"

local PROGRAM = harness.BINARY:gsub("mcrun([^/]*)$", "t%1/wandering")
---Of 3,000. No tick may differ; these bounds only keep the excused ones from becoming the rule.
local MOST_TICKS = 2900
---On these, prismarine-physics lacks a rule that many ticks meet.
local LEAST_AGREED = { slime = 1500, lava = 1500 }

local function compare(seed, ...)
  local node = spawn { "node", "t/motion/agreement.js", PROGRAM, seed, cwd = harness.ROOT, ... }
  assert_eq(node:wait(), 0, node:output())
  return json.decode(node:output())
end

for round = 0, os.getenv("MCRUN_SOAK") and 9 or 0 do
  local seed = tostring(harness.SEED + round)
  test("movement agrees with prismarine-physics tick by tick, seed " .. seed, function()
    local reports = compare(seed)
    assert_eq(#reports, 11)
    for _, report in ipairs(reports) do
      assert_eq(report.differed, 0, json.encode(report))
      assert(report.agreed >= (LEAST_AGREED[report.terrain] or MOST_TICKS), json.encode(report))
    end
  end)
end

test("a gravity that is off by a thousandth is noticed", function()
  assert(compare("1", "0.08008")[1].differed > 2000)
end)
