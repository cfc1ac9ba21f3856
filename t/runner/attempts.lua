local harness = require "../_harness"

---Lua for a function that counts its calls, across attempts and across loads of the file.
local COUNT = [[
  local function count()
    local log <close> = io.open("count", "a+")
    log:write("."):flush()
    return log:seek("end")
  end
]]

local function draws_of(run)
  local draws = {}
  for name, number in run.stdout:gmatch("draw (%S+) (%d+)") do
    draws[name] = (draws[name] and draws[name] .. " " or "") .. number
  end
  return draws
end

test("a test that passes on a retry is flaky, in every report, and no pass", function()
  local run = harness.lua(COUNT .. [[
    test("steady", function() assert(true) end)
    test("shaky", function() local n = count() assert(n > 2, "only " .. n) end)
  ]], "--retries=5")
  run:gives(1, "FLAKY shaky (passed 1 of 3 attempts", "1 passed, 0 failed, 1 flaky")
  assert_eq(run.results.verdict, "flaky")
  assert_eq(harness.verdicts(run.results.tests), { "pass", "flaky" })
  assert_eq(run.test.attempts, nil)
  assert_eq(harness.verdicts(run.results.tests[2].attempts), { "fail", "fail", "pass" })
  assert_eq(run.results.counts, { pass = 1, fail = 1, total = 2 })
  assert_contains(run:file("out/junit.xml"), '<failure type="flaky"')
  assert_contains(run:file("out/summary.md"), "## FLAKY: shaky")
  for _, report in ipairs { run.stdout, run:file("out/junit.xml"), run:file("out/summary.md") } do
    assert_match(report, "(?s)attempt 1: .*only 1.*attempt 2: .*only 2")
  end
end)

test("a test that never passes has failed, and only a failure is tried again", function()
  local run = harness
    .lua(
      [[
    test("red", function() assert(false) end)
    test("empty", function() end)
    test("skipped", function() skip("no") end)
  ]],
      "--retries=2"
    )
    :gives(1, "FAIL red (passed 0 of 3 attempts")
  local tests = run.results.tests
  assert_eq(harness.verdicts(tests), { "fail", "inconclusive", "skipped" })
  assert_eq({ #tests[1].failures, tests[2].attempts, tests[3].attempts }, { 3 })
end)

test("a skip on the retry does not hide the failure", function()
  local source = COUNT .. "if count() > 1 then skip('later') end assert(false)"
  assert_eq(harness.lua(source, "--retries=2"):gives(1).test.verdict, "fail")
end)

test("--repeat runs each test that often, with its hooks", function()
  local run = harness.lua(COUNT .. [[
    before_all(function() io.write("[") end)
    before_each(function() io.write("(") end)
    after_each(function() io.write(")") end)
    test("steady", function() assert(true) end)
    test("shaky", function() assert(count() ~= 2) end)
  ]], "--repeat=3")
  run:gives(1, "[()()()", "PASS steady (passed 3 of 3", "FLAKY shaky (passed 2 of 3")
  harness.lua("assert(true)", "--repeat=3"):gives(0, "passed 3 of 3", "1 passed, 0 failed")
end)

test("an attempt costs no more for the many before it", function()
  local attempts = require "mcrun.report.attempts"
  local function passed()
    return { verdict = "pass", duration_ms = 0, failures = {}, context = {}, screenshots = {} }
  end
  local result, began = passed(), os.clock()
  for _ = 2, 30000 do
    attempts.add(result, passed())
  end
  assert_eq(attempts.score(result), "passed 30000 of 30000 attempts")
  assert(os.clock() - began < 5, "the processor's time grew with the square")
end)

test("a file that is one test is loaded anew, and so is one whose set-up failed", function()
  local alone = "assert(rawget(_G, 'left') == nil) left = 1 assert(count() == 2)"
  harness.lua(COUNT .. alone, "--retries=1"):gives(1, "0 passed, 0 failed, 1 flaky")
  local run = harness
    .lua(COUNT .. [[
    before_all(function() assert(count() == 2) end)
    test("after it", function() assert(true) end)
  ]], "--retries=1")
    :gives(1)
  assert_eq(harness.verdicts(run.results.tests), { "flaky", "pass" })
end)

test("--bail waits for the last attempt, and stops at a flaky test", function()
  harness
    .lua(COUNT .. [[
    test("shaky", function() assert(count() == 2) end)
    test("next", function() assert(true) end)
  ]], "--retries=1", "--bail")
    :gives(1, "0 passed, 0 failed, 1 flaky")
end)

test("a signal ends the attempts", function()
  local run =
    harness.start { "s.lua", "--repeat=99", files = { ["s.lua"] = "print('begun') sleep(60)" } }
  run.process:expect("begun")
  run:signal("INT")
  assert_eq(run:finish():gives(130).test.attempts, nil)
end)

local DRAWS = [[
  for _, name in ipairs { "a", "b" } do
    test(name, function() print("draw " .. name .. " " .. math.random(1 << 40)) assert(false) end)
  end
]]

test("a failure says its seed, which replays it whatever is filtered", function()
  local first = harness.lua(DRAWS)
  local seed = ("--seed %d"):format(first.results.seed)
  first:gives(1, seed)
  assert_contains(first:file("out/summary.md"), seed)
  assert_contains(first:file("out/junit.xml"), ('"seed" value="%d"'):format(first.results.seed))
  local draws = draws_of(first)
  assert(draws.a ~= draws.b)
  assert_eq(
    draws_of(harness.lua(DRAWS, "--seed", seed:match("%d+"), "--filter=b")),
    { b = draws.b }
  )
  assert(draws_of(harness.lua(DRAWS)).b ~= draws.b)
end)

test("the seed is mentioned only if it could matter to what failed", function()
  local lucky = "test('lucky', function() assert(math.random()) end) "
  local red = "test('red', function() assert(false) end)"
  for source, matters in pairs {
    ["assert(false)"] = false,
    [lucky .. red] = false,
    ["before_all(error) " .. red] = false,
    ["math.random() assert(false)"] = true,
    ["local drawn = math.random() " .. red] = true,
  } do
    assert_eq(harness.lua(source):gives(1).stdout:find("--seed", 1, true) ~= nil, matters, source)
  end
end)

test("each round draws anew, and a retry draws what failed", function()
  local one, two, retry =
    draws_of(harness.lua(DRAWS, "--repeat=2", "--retries=1")).a:match("(%d+) (%d+) (%d+)")
  assert(one ~= two)
  assert_eq(retry, two)
end)

test("a file's own math.randomseed decides for its tests", function()
  local source = "math.randomseed(7) " .. DRAWS
  assert_eq(draws_of(harness.lua(source)).a .. "", draws_of(harness.lua(source)).a)
end)
