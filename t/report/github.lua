local harness = require "../_harness"

local SOURCE = [[
test("fine", function() assert(true) end)
test("a: b, 100%\n::warning::name", function()
  log("::add-mask::a\n \t\u{A0}::stop-commands::b\nsaid ##[error]c, :\u{200B}: stays")
  assert_eq("50%\n::error::d", "| <b>")
end)
]]

local function run_with(env, ...)
  local folder = harness.folder { ["tests/s.lua"] = SOURCE, ["summary"] = "earlier\n" }
  env.GITHUB_WORKSPACE, env.GITHUB_STEP_SUMMARY = folder, "summary"
  return harness.run { folder = folder, env = env, folder .. "/tests/s.lua", ... }
end

---The lines that GitHub's runner would take for commands.
local function commands_in(output)
  local found = {}
  for line in output:gmatch("[^\r\n]+") do
    found[#found + 1] = re.find(line, [=[^[\s\x{A0}]*::|##\[]=]) and line or nil
  end
  return found
end

test("a failure becomes one annotation, and no other text becomes a command", function()
  local run = run_with({ GITHUB_ACTIONS = "true" }):gives(1, ": :add-mask::a", "## [error]c")
  local commands = commands_in(run.output)
  assert_eq(#commands, 1, run.output)
  local properties, message = commands[1]:match("^::error (.-)::(.*)")
  assert_eq(properties, "title=a%3A b%2C 100%25%0A%3A%3Awarning%3A%3Aname,file=tests/s.lua,line=4")
  assert_contains(message, '%0A  actual:   "50%25')
  assert_match(run.stdout, [[\n1 passed, 1 failed\n$]])

  local summary = run:file("summary")
  assert_match(summary, [[^earlier\n### mcrun: fail\n\n1 passed, 1 failed\n]])
  assert_contains(summary, [[expected "\| \<b\>"]])
end)

test("with --format json the document is unchanged, and forms no command either", function()
  local run = harness.run {
    "s.lua",
    "--format=json",
    files = { ["s.lua"] = "error('##[error]x')" },
    env = { GITHUB_ACTIONS = "true", GITHUB_STEP_SUMMARY = false },
  }
  assert_eq(commands_in(run.stdout), {})
  assert_eq(json.decode(run.stdout).tests[1].failures[1].message, "##[error]x")
  assert_contains(run.stderr, "\n::error title=s,")
end)

test("elsewhere, output is left alone", function()
  local run = run_with({ GITHUB_ACTIONS = false }):gives(1, "\n::add-mask::a")
  assert_not_contains(run.output, "::error title")
  assert_eq(run:file("summary"), "earlier\n")
end)
