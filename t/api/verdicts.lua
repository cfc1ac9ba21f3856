-- Tests, hooks and steps, and the verdict and exit code that they come to.
local harness = require "../_harness"

for source, expected in pairs {
  ["assert(true)"] = { "pass", 0 },
  ["assert(false)"] = { "fail", 1 },
  ["local _ = 1"] = { "inconclusive", 1 },
  ["pcall(assert_eq, 1, 2)"] = { "inconclusive", 1 },
  ["spawn { 'sh', '-c', 'echo up', ready = 'up' }"] = { "inconclusive", 1 },
  ["before_all(function() assert(true) end) test('a', function() end)"] = { "inconclusive", 1 },
  ["skip('why')"] = { "inconclusive", 1 },
  ["test('a', function() skip('why') end) test('b', function() assert(true) end)"] = { "pass", 0 },
  ["assert(true) pcall(skip, 'why') assert(false)"] = { "inconclusive", 1 },
  ["step('s', { continue = true }, function() assert(false) end) skip('later')"] = { "fail", 1 },
  ["assert(true) pcall(step, 's', function() assert(false) end)"] = { "fail", 1 },
  ["assert(true) defer(function() error('x') end)"] = { "fail", 1 },
  ["assert(true) os.exit(0)"] = { "fail", 1 },
  ["assert(true) pcall(os.exit, true)"] = { "fail", 1 },
  ["assert(true) pcall(load('os.exit(0)'))"] = { "fail", 1 },
  ["assert(true) require('os').exit(0)"] = { "fail", 1 },
  ["assert(true) package.loaded.os.exit(0)"] = { "fail", 1 },
  ["assert(true) io.open('/dev/null'):read(1 << 46)"] = { "fail", 1 },
  ["spawn(function() sleep(0.01) assert(true) end) test('a', function() sleep(0.05) end)"] = {
    "inconclusive",
    1,
  },
  ["local n = 0 wait_until(function() step('s', function() n = n + 1 assert(n == 2) end) end)"] = {
    "pass",
    0,
  },
  ["retry({ times = 2 }, function() step('s', function() assert(false) end) end)"] = { "fail", 1 },
  ["assert(true) coroutine.yield()"] = { "fail", 1 },
  ["before_each(function() assert(false) end) assert(true)"] = { "fail", 1 },
  ["test('a', function() assert(true) test('b', print) end)"] = { "fail", 1 },
  ["after_all(function() error('x') end) test('a', function() assert(true) end)"] = { "fail", 1 },
  ["test('a', function() assert(true) end) error('x')"] = { "fail", 1 },
  ["assert(true"] = { "not_run", 2 },
  ["assert(true) pcall(function() server:command('x') end)"] = { "not_run", 2 },
} do
  test(source, function()
    local run = harness.lua(source)
    assert_eq({ run.results.verdict, run.code }, expected, run.output)
  end)
end

test("hooks, bodies and deferred functions run in order, even after a failure", function()
  local run = harness.lua [[
    before_all(function() print "all" end)
    before_each(function() print "before" end)
    after_each(function() print "after" end)
    after_all(function() print "end" end)
    test("a", function()
      defer(function() print "first deferred" end)
      defer(function() print "second deferred" end)
      error "x"
    end)
    test("b", function() print "b"; assert(true) end)
  ]]
  local printed = {}
  for index, event in ipairs(run:events("print")) do
    printed[index] = event.text
  end
  local expected = "all, before, after, second deferred, first deferred, before, b, after, end"
  assert_eq(table.concat(printed, ", "), expected)
  assert_eq(harness.verdicts(run.results.tests), { "fail", "pass" })
end)

test("no test runs after before_all has failed", function()
  local run =
    harness.lua "before_all(function() error 'x' end) test('a', function() print 'RAN' end)"
  assert_eq(harness.verdicts(run:gives(1).results.tests), { "fail", "skipped" })
  assert_not_contains(run.output, "RAN\n")
end)

test("a step gives its results, and a failed one ends the test unless it may continue", function()
  local run = harness.lua [[
    assert_eq({ step("one", function() return 1, 2 end) }, { 1, 2 })
    step("two", { continue = true }, function() assert(false) end)
    step("three", function() error "x" end)
    step("four", print)
  ]]
  assert_eq(harness.verdicts(run.test.steps), { "pass", "fail", "fail" })
  assert_contains(run:file("out/summary.md"), "\nPASS=1 FAIL=2 total=3\n")
end)

test("a global that was set may be nil, and files do not share globals", function()
  local contents =
    { ["a.lua"] = "x = 1; x = nil; y = 2; assert_eq(x, nil)", ["b.lua"] = "assert(y)" }
  local run = harness.run { ".", files = contents }:gives(1, "undefined global 'y'")
  assert_eq(harness.verdicts(run.results.tests), { "pass", "fail" })
end)

test("a helper is loaded once from beside the scenario, and may wait", function()
  local contents = {
    ["dir/_h.lua"] = "sleep(0); return { probe = probe }",
    ["dir/s.lua"] = "assert(require('_h') == require('_h')); assert(require('cjson').encode)",
  }
  harness.run { "dir", files = contents }:gives(0, "1 passed, 0 failed")
  harness.lua("require 'absent'"):gives(1, "module 'absent' not found")
end)
