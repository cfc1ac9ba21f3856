local harness = require "../_harness"
local support = require "../bot/_support"

local PROGRAM = harness.BINARY:gsub("mcrun([^/]*)$", "t%1/wandering")
---Of 3,000. No tick may differ; this bound only keeps the excused ones from becoming the rule.
local MOST_TICKS = 2950
local RELEASES = support.matrix({
  "1.8.8",
  "1.12.2",
  "1.16.5",
  "1.18.2",
  "1.19.4",
  "1.20.4",
  "1.21.1",
  "1.21.4",
  "1.21.11",
  "26.1",
}, { "1.8.8", "1.21.11" })

local function compare(seed, release, ...)
  local script = "t/motion/agreement.js"
  local node = spawn { "node", script, PROGRAM, seed, release, cwd = harness.ROOT, ... }
  assert_eq(node:wait(), 0, node:output())
  return json.decode(node:output())
end

for _, release in ipairs(RELEASES) do
  test(release .. " moves as in prismarine-physics, tick by tick", function()
    local reports = compare(tostring(harness.SEED), release)
    assert(#reports >= 11)
    for _, report in ipairs(reports) do
      assert_eq(report.differed, 0, json.encode(report))
      assert(report.agreed >= MOST_TICKS, json.encode(report))
    end
  end)
end

harness.soak_test("a gravity that is off by a thousandth is noticed", function()
  assert(compare("1", "1.20.4", "0.08008")[1].differed > 2000)
end)
