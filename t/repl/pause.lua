-- pause() and --pause-on-fail.
local Terminal = require "_terminal"
local harness = require "../_harness"

local function open(source, ...)
  return Terminal.open({ files = { ["s.lua"] = source }, "s.lua", ... }):shows [[paused>\z]]
end

local function verdicts(terminal)
  return harness.verdicts(json.decode(harness.read(terminal.folder .. "/out/results.json")).tests)
end

test("it opens at the failure that counts, and that stays a failure", function()
  local terminal = open(
    [[
local outer = "an upvalue"
local function helper(given)
  assert_eq(given, 0)
end
test("absorbed", function()
  local tries = 0
  pcall(error, "caught")
  retry({ times = 2 }, function() tries = tries + 1 assert(tries == 2) end)
  wait_until(function() tries = tries + 1 assert(tries > 4) end)
end)
test("failing", function()
  local cat, mine = spawn { "cat" }, #outer
  defer(function() print "cleaned up" end)
  helper(mine)
end)
]],
    "--pause-on-fail"
  )
  terminal:shows [[Paused in failing\ns.lua:3: values differ\n +3 \| assert_eq\(given, 0\)]]
  terminal:enter("given, mine, outer", '10, 10, "an upvalue"')
  terminal:enter([[cat:send "alive" return cat:expect "^a(.*)"]], '"live"')
  terminal:enter("wait_until(function() end, { timeout = 0.01 })", "timed out")
  terminal:enter("given = 0 assert(true) skip 'no'", "no")
  assert_not_contains(terminal:screen(), "cleaned up")
  terminal:press("C-d"):ends_with(1):shows("cleaned up")
  assert_eq(verdicts(terminal), { "pass", "fail" })
end)

test("pause() holds the deadline, and what is typed neither fails nor passes the test", function()
  local terminal = open [[
test("slow", { timeout = 1 }, function()
  local here = 5
  pause()
  assert_eq(here, 5)
end)
test("empty", function()
  pause()
end)
]]
  terminal:enter("sleep(1.1) return here * 3", "15"):enter("assert(false)", "assert"):press("C-d")
  terminal
    :shows([[Paused in empty(?s).*>\z]])
    :enter("assert(true)", "true")
    :press("C-d")
    :ends_with(1)
  assert_eq(verdicts(terminal), { "pass", "inconclusive" })
end)

test("it opens at each step that fails, and after a timeout; .quit ends the run", function()
  local terminal = open(
    [[
test("steps", { timeout = 0.5 }, function()
  step("one", { continue = true }, function() local mark = 111 error "first" end)
  local later = 222
  sleep(9)
end)
test("never", function() print "went on" end)
]],
    "--pause-on-fail"
  )
  terminal:enter("mark", "111"):press("C-d"):shows [[timed out(?s).*>\z]]
  terminal:enter("later", "222"):type(".quit\r"):ends_with(130)
  assert_not_contains(terminal:screen(), "went on")
end)

test("a task of the test that fails meanwhile ends the pause, and the test", function()
  local terminal = open [[
go = false
spawn(function() wait_until(function() return go end, { timeout = 60 }) error "meanwhile" end)
pause()
assert(true)
]]
  terminal:type("go = true\r"):ends_with(1):shows("meanwhile")
end)

test("a signal ends a paused run", function()
  open("error 'x'", "--pause-on-fail"):signal("TERM"):ends_with(143)
end)

test("nothing waits where nobody can type", function()
  local source = "pause() assert(false)"
  harness
    .lua(source, "--pause-on-fail")
    :gives(1, "pause() does nothing", "--pause-on-fail does nothing: standard input is no terminal")
  local files = { ["s.lua"] = source }
  Terminal.open({ files = files, env = { CI = "true" }, "s.lua", "--pause-on-fail" })
    :ends_with(1)
    :shows("CI is set")
end)
