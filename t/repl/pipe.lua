-- The prompt's entries, from a pipe or a file.
local harness = require "../_harness"

local function repl(input, options)
  options = options or {}
  table.insert(options, 1, "repl")
  local run = harness.start(options)
  run.process:send(input)
  run.process:close_input()
  return run:finish()
end

local function answers(input)
  return repl(input):gives(0).stdout
end

test("expressions, statements and entries of several lines", function()
  assert_eq(
    answers '1 + 1\nx = 3\nx, nil, "a"\nx *\n2\nif x then\nprint "yes"\nend',
    '2\n3, nil, "a"\n6\nyes\n'
  )
  assert_eq(answers "\u{FEFF}#[[a\r\nb]]\r\n-- a comment\r\n\r\nreturn 5", "3\n5\n")
end)

test("locals last as in a file", function()
  local input = [[
local count, limit <const> = 0, 5
local function bump() count = count + 1 end
bump()
count, limit
local count = 10
bump()
count
do local inner = 1 end
rawget(_G, "count"), pcall(function() return inner end) == false
]]
  assert_eq(answers(input), "1, 5\n10\nnil, true\n")
end)

test("values are readable, and stay text", function()
  assert_eq(answers "{ b = { 1, 2 }, a = json.null }", "{ a = json.null, b = { 1, 2 } }\n")
  local wide = ("w"):rep(50)
  assert_eq(
    answers(("{ %q, { %q } }"):format(wide, wide)),
    ('{\n  "%s",\n  { "%s" },\n}\n'):format(wide, wide)
  )
  assert_eq(answers [[client, "\27[2J", "a\nb"]], '<player client>, "\\x1B[2J", a\nb\n')
  local hidden = repl('os.getenv "MCRUN_TOKEN"', { env = { MCRUN_TOKEN = "hunter2hunter2" } })
  assert_not_contains(hidden:gives(0).output, "hunter2")
end)

test("the exit code tells, and later entries still run", function()
  local run = repl("x = 1\nassert_eq(x, 2)\nx x\nslep(1)\nos.exit(0)\nx"):gives(1)
  assert_eq(run.stdout, "1\n")
  for _, line in ipairs { "2: values differ", "3: syntax error", "4: undefined global 'slep'; did" } do
    assert_contains(run.stderr, "line " .. line)
  end
  repl("if true then"):gives(1, "'end' expected")
  repl("while true do end\n6 * 7", { "--timeout=0.1" }):gives(1, "timed out", "42")
  repl('t = spawn(function() sleep(0) error "late" end) sleep(9)'):gives(1, "late")
  repl('step("s", { continue = true }, function() error "inside" end)'):gives(1, "inside")
  repl('defer(function() error "at the end" end)'):gives(1, "at the end")
  repl("client:position()", { "--address=127.0.0.1:" .. require("mcrun.core.ports").take() }):gives(
    3
  )
  repl("client:position()"):gives(2, "instance")
  repl("x = {\n" .. ("1,\n"):rep(1000) .. "}"):gives(2, "at most 1000 lines")
  repl("1", { "file.lua" }):gives(2, "takes no file")
  local document = json.decode(repl("1\nerror 'x'", { "--format=json" }).stdout)
  assert_contains(document, { exit_code = 1, worked = 1, failed = 1 })
end)

test("a file as standard input, and a signal", function()
  local folder = harness.folder { input = "6 * 7" }
  local process = spawn { "sh", "-c", '"$0" repl < input', harness.BINARY, cwd = folder }
  assert_eq({ process:wait(), process:output() }, { 0, "42\n" })

  local run = harness.start { "repl" }
  run.process:send("print 'begun' while true do end")
  run.process:expect("begun", { timeout = 60 })
  run:signal("INT")
  run:finish():gives(130)
end)

test(".save writes a scenario that passes, and replaces no file unasked", function()
  local input = [[
local list = { 1 }
.save s.lua
#list -- a comment
(table.insert)(list, 2)
error "left out"
help(sleep)
table.insert(list, "dropped")
.drop
table.remove(list)
.drop
return table.insert(list, 3)
assert_eq(list, { 1, 2, 3 })
.save old.lua
.save notes.txt
.save "a folder/门.lua"
.sav x
]]
  local run = repl(input, { files = { ["old.lua"] = "mine" } })
  run:gives(1, "nothing was checked", "old.lua exists", "ends in .lua", "did you mean '.save'")
  assert_eq({ run:file("s.lua"), run:file("old.lua") }, { nil, "mine" })
  assert_not_contains(run:file("a folder/门.lua"), "help")
  harness.run({ "a folder/门.lua", folder = run.folder }):gives(0)
  repl("assert(1)\n.save! old.lua", { folder = run.folder }):gives(0)
  assert_eq(run:file("old.lua"), "assert(1)\n")
end)

test("help", function()
  assert_match(answers "help()", [[\nwait_until +Calls]])
  assert_match(answers "help(client)", [[Player:walk_to +Finds]])
  assert_contains(answers "help(client.wait_chat)", "timeout?: number")
  assert_eq(answers 'help "walk_to"', answers "help(client.walk_to)")
  assert_contains(answers 'help "/world/block"', "GET /world/block\n  ")
  assert_contains(answers "help(client.wait_title)", "Player:wait_title(")
  repl("help(nil)"):gives(1, "no help on this nil")
  repl('help "wolk_to"'):gives(1, "did you mean 'walk_to'")
end)
