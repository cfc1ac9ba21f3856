-- Every check can pass and can fail. They are judged from outside, by a run of their own.
local harness = require "../_harness"

local HOLD = {
  "assert(0)",
  "assert_eq(1, 1.0)",
  "assert_eq({ a = { 1, 2 } }, { a = { 1, 2 } })",
  "assert_eq(nil, nil)",
  'assert_contains("a §cred§r b", "red b")',
  'assert_contains({ "a", "b" }, "b")',
  "assert_contains({ a = 1, b = { c = 2, d = 3 } }, { b = { c = 2 } })",
  "assert_contains({ { id = 1, n = 2 }, { id = 2 } }, { id = 1 })",
  "assert_contains({ 1, 2, 3 }, { 3, 1 })",
  'assert_not_contains("abc", "a.c")',
  'assert_not_contains({}, "a")',
  [[assert_eq(assert_match("x=12", "x=(\\d+)"), "12")]],
  "assert_near(1.05, 1, 0.1)",
  "assert_near({ x = 1, y = 9 }, { x = 1.2 }, 0.5)",
  'assert_raises(function() error("boom") end, "boom")',
  "assert_raises(function() assert_eq(1, 2) end)",
  "assert_never(function() return false end, 0.02)",
  "assert_always(function() assert(true) end, 0.02)",
  "local n = 0; assert_eq({ wait_until(function() n = n + 1; return n > 2 and n, 'x' end) }, { 3, 'x' })",
  "local n = 0; wait_until(function() n = n + 1; assert_eq(n, 3) end)",
  "local n = 0; retry({ times = 3 }, function() n = n + 1; if n < 3 then error('x') end end); assert_eq(n, 3)",
  "local _, problem = pcall(assert_eq, 1, 2); assert(problem:find('differ') and ('' .. problem))",
}

local FAIL = {
  ["assert(false)"] = "assertion failed: got false",
  ["assert(nil, 'my words')"] = "my words",
  ["assert(json.null)"] = "got json.null",
  ["assert_eq(1, '1')"] = 'expected "1", got 1',
  ["assert_eq(('a'):rep(5000) .. 'x', ('a'):rep(5000) .. 'y')"] = 'aaay", got …"aaa',
  ["server:comand('x')"] = "a server has no 'comand'; did you mean 'command'?",
  ["assert_eq(client.nmae, nil)"] = "a player has no 'nmae'",
  ["assert_eq(1)"] = "needs an actual and an expected",
  ["assert_eq(0 / 0, 0 / 0)"] = "values differ",
  ["assert_eq({ a = { 1, 2 } }, { a = { 1, 3 } })"] = "differ at a[2]: expected 3, got 2",
  ["assert_eq({ a = 1, b = 2 }, { a = 1 })"] = "differ at b",
  ["assert_contains('abc', 'a.c')"] = 'to contain "a.c"',
  ["assert_contains({ 'abc' }, 'b')"] = "not found",
  ["assert_contains({ a = 1 }, { a = 1, b = 2 })"] = "not found",
  ["assert_contains({ a = { 1 } }, { a = {} })"] = "not found",
  ["assert_contains(nil, 'a')"] = "cannot look for",
  ["assert_contains('abc', '')"] = "which is everywhere",
  ["assert_contains({ 1 }, {})"] = "which is everywhere",
  ["assert_not_contains('abc', 'b')"] = 'not to contain "b"',
  ["assert_not_contains(nil, 'a')"] = "cannot look for",
  ["assert_not_contains({ key = 'a' }, 'a')"] = "cannot look for",
  ["assert_not_contains('abc', nil)"] = "was given nil",
  ["assert_contains('abc', '§c')"] = "which is everywhere",
  ["assert_not_contains({ 'abc' }, re.compile 'b')"] = "takes no pattern",
  ["assert_never(function() end, 0.01)"] = "is a `return` missing?",
  ["assert_match('abc', '^b')"] = "to match /^b/",
  ["assert_match(nil, '.*')"] = "no match",
  ["assert_near(1.2, 1, 0.1)"] = "1 ± 0.1",
  ["assert_near(0 / 0, 1, math.huge)"] = "not near enough",
  ["assert_near('1', 1, 1)"] = "not near enough",
  ["assert_near({ y = 1 }, { x = 1 }, 1)"] = "not near enough",
  ["assert_raises(function() end)"] = "nothing was raised",
  ["assert_raises(function() error('a') end, 'b')"] = "another error",
  ["assert_raises(function() asert(1) end)"] = "undefined global 'asert'; did you mean 'assert'?",
  ["local n = 0; assert_never(function() n = n + 1; return n == 3 end, 60)"] = "the condition held",
  ["assert_never(function() assert(true) end, 60)"] = "its assertions passed",
  ["assert_never(function() error('broken') end, 60)"] = "broken",
  ["local n = 0; assert_always(function() n = n + 1; assert(n < 3) end, 60)"] = "stopped holding",
  ["wait_until(function() end, { timeout = 0.03 })"] = "returned nothing, and asserted nothing",
  ["wait_until(function() return json.null end, { timeout = 0.03 })"] = "returned json.null",
  ["wait_until(function() assert(true); return false end, { timeout = 0.03 })"] = "returned false",
  ["wait_until(function() assert_eq(1, 2) end, { timeout = 0.03, message = 'M' })"] = "M: timed out after 30 ms: values differ: expected 2, got 1",
  ["wait_until(function() sleep(600) end, { timeout = 0.03 })"] = "never finished",
  ["wait_until(function() while true do end end, { timeout = 0.03 })"] = "never finished",
  ["wait_until(function() error('at once') end, { timeout = 600 })"] = "at once",
  ["wait_until(true)"] = "must be a function",
  ["wait_until(print, { timout = 1 })"] = "did you mean 'timeout'?",
  ["retry({ times = 2 }, function() assert_eq(1, 2) end)"] = "values differ",
  ["sleep('1')"] = "must be a number of seconds",
  ["server.command('x')"] = "'.' instead of ':'",
  ["error({ code = 7 })"] = "{ code = 7 }",
  ["local function f() return f() + 1 end f()"] = "stack overflow",
}

local function run_each(lines)
  local source = {}
  for index, line in ipairs(lines) do
    source[index] = ("test(%q, function() %s end)"):format(line, line)
  end
  local tests = harness.lua(table.concat(source, "\n")).results.tests
  assert_eq(#tests, #lines)
  return tests
end

test("checks that hold", function()
  for _, result in ipairs(run_each(HOLD)) do
    assert_eq(result.verdict, "pass", result.name .. ": " .. tostring(result.reason))
  end
end)

test("checks that fail say why, and on which line", function()
  for line, result in ipairs(run_each(require("mcrun.core.text").sorted_keys(FAIL))) do
    assert_eq(result.verdict, "fail", result.name)
    assert_contains(result.reason, FAIL[result.name], result.name)
    assert_contains(result.reason, ("s.lua:%d: "):format(line), result.name)
  end
end)

test("a failure shows the source line, both values and the callers", function()
  local run = harness.run {
    "s.lua",
    files = {
      ["_help.lua"] = "return function(n)\n  assert_eq(n * 2, 5)\nend",
      ["s.lua"] = 'local check = require "_help"\ncheck(2)\n',
    },
  }
  run:gives(
    1,
    "_help.lua:2: values differ",
    "2 | assert_eq(n * 2, 5)",
    "expected: 5",
    "actual:   4",
    "called from s.lua:2"
  )
end)
