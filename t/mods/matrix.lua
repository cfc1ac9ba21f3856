-- mcrun matrix. Most scenarios here use no side, so that their game never starts.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "_jars"

local PROJECT = {
  ["instances/fabric.json"] = {
    loader = "fabric",
    dir = "server",
    javaExe = "false",
    args = { "x" },
  },
  ["server/eula.txt"] = "eula=true",
  ["pass.lua"] = "assert_eq(1, 1)",
  ["fail.lua"] = "assert_eq(1, 2)",
}

local function case(name, scenario, more)
  local made = more or {}
  made.name, made.scenario, made.instance = name, scenario, made.instance or "fabric"
  return made
end

local function project(cases, contents)
  contents = contents or {}
  for name, content in pairs(PROJECT) do
    contents[name] = contents[name] or content
  end
  contents["cases/all.json"] = { cases = cases }
  return harness.folder(contents)
end

local function matrix(folder, ...)
  return harness.run { folder = folder, "matrix", "cases/all.json", ... }
end

local function outcomes(run)
  local list = {}
  for index, entry in ipairs(run.results.tests) do
    list[index] = entry.outcome
  end
  return list
end

test("cases that are as expected pass, each with its evidence", function()
  local folder = project({
    case("a b", "say.lua", { note = "x | <y>" }),
    case("反例", "fail.lua", { expectFail = true }),
    case("plain assert", "assert.lua", { expectFail = "TRUE" }),
  }, { ["say.lua"] = "log('said ' .. params.word) assert(true)", ["assert.lua"] = "assert(false)" })
  local run = matrix(folder, "--set=word=hello", "--format=json"):gives(0, "  | said hello")
  assert_eq(outcomes(run), { "green", "red as expected", "red as expected" })
  assert_eq(json.decode(run.stdout), run.results)
  assert_eq(json.decode(run:file("out/反例/results.json")).verdict, "fail")
  assert_contains(run:file("out/junit.xml"), 'tests="3" failures="0" errors="0"')
  assert_contains(
    run:file("out/matrix-summary.md"),
    "| a b | fabric | say.lua | 0 | PASS=1 FAIL=0 total=1 | green | x \\| \\<y\\> |"
  )
end)

test("G5: expectFail is met by nothing but a failed check", function()
  local scenarios = {
    ["raises.lua"] = "error('oops')",
    ["nothing.lua"] = "local _ = 1",
    ["slow.lua"] = "test('t', { timeout = 0.01 }, function() sleep(60) end)",
    ["also raises.lua"] = "test('a', function() assert(false) end) test('b', function() error('x') end)",
    ["no start.lua"] = "assert_eq(server:command('list'), 'nothing')",
    ["killed.lua"] = "os.execute('kill -9 ' .. io.open('/proc/self/stat'):read('n'))",
  }
  local cases = {}
  for _, name in ipairs { "raises", "nothing", "slow", "also raises", "no start", "killed" } do
    cases[#cases + 1] = case(name, name .. ".lua", { expectFail = true })
  end
  local run = matrix(project(cases, scenarios)):gives(1, "met only by a failed check")
  assert_eq(outcomes(run), { "red", "red", "red", "red", "crashed", "crashed" })
  assert_contains(run:file("out/junit.xml"), 'tests="6" failures="4" errors="2"')
end)

harness.soak_test(
  "G5: on a game, a failed JSON step meets it, and a crash after a failed check does not",
  function()
    local step = { id = "s", target = "server", path = "/mods", expect = { status = 418 } }
    local folder = project({
      case("step", "step.json", { instance = "sandbox", expectFail = true }),
      case("crash", "crash.lua", { instance = "sandbox", expectFail = true }),
    }, {
      ["step.json"] = { steps = { step } },
      ["crash.lua"] = [[
      step("first", { continue = true }, function() assert(false) end)
      os.execute("kill -9 " .. require("mcrun.api.sides").find("server").process.pid)
      sleep(60)
    ]],
    })
    local run = matrix(folder, "--side=server"):gives(1)
    assert_eq(outcomes(run), { "red as expected", "red" })
    assert_contains(run.results.tests[2].reason, "killed by signal 9")
  end
)

test("G5: nor by a start that takes too long", function()
  local instance = { loader = "fabric", dir = "server", start = { exe = "sleep", args = { "60" } } }
  instance.startTimeoutSec, instance.stopTimeoutSec = 0.05, 0.05
  instance.gamePort = require("mcrun.core.ports").take()
  local contents = { ["instances/fabric.json"] = instance, ["s.lua"] = "assert(not server:log())" }
  local run = matrix(project({ case("a", "s.lua", { expectFail = true }) }, contents))
  assert_eq(outcomes(run:gives(3, "50 ms")), { "crashed" })
end)

test("G5: the string 'false' is false, and other words are refused", function()
  matrix(project { case("a", "fail.lua", { expectFail = "false" }) }):gives(1, "red: ")
  matrix(project { case("a", "fail.lua", { expectFail = "no" }) }):gives(
    2,
    "expected true or false"
  )
end)

test("D10: a case that expects to fail and passes is not as expected", function()
  local run = matrix(project { case("a", "pass.lua", { expectFail = true }) }):gives(1)
  assert_eq(outcomes(run), { "unexpectedly green" })
end)

test("G13: the headline covers every case", function()
  local run =
    matrix(project { case("a", "pass.lua"), case("b", "fail.lua"), case("c", "pass.lua") })
  run:gives(1)
  assert_match(run.stdout, "\n2 passed, 1 failed\n$")
  for _, name in ipairs { "out/matrix-summary.md", "out/summary.md" } do
    assert_eq(run:file(name):match("PASS=[^\n]*"), "PASS=2 FAIL=1 total=3")
  end
end)

test("--bail and --filter", function()
  local folder = project { case("a", "fail.lua"), case("b", "pass.lua") }
  assert_eq(outcomes(matrix(folder, "--bail"):gives(1)), { "red", "not run" })
  assert_eq(outcomes(matrix(folder, "--filter=^b$"):gives(0)), { "green" })
  local run = matrix(folder, "--filter=c"):gives(2, "no case's name matches")
  assert_contains(run:file("out/matrix-summary.md"), "# mcrun matrix: not_run")
end)

test("every mistake is named before anything runs", function()
  local folder = project({
    case("fine", "pass.lua"),
    case("a", "pas.lua"),
    case("b", "pass.lua", { instance = "fabrik" }),
    case("c", "broken.lua"),
    case("d", "pass.lua", { serverMods = "none.jar" }),
    case("e", "pass.lua", { serverMods = { "shop.jar" } }),
    case("f", "pass.lua", { clientMods = { "shop.jar" } }),
  }, { ["broken.lua"] = "if", ["shop.jar"] = jars.plugin("Shop") })
  matrix(folder):gives(
    2,
    "did you mean 'pass.lua'?",
    "b: there is no instance 'fabrik'",
    "broken.lua:1",
    "none.jar: there is no such file",
    "it is for paper",
    "the bot loads no mods"
  )
  assert_eq(harness.exists(folder .. "/out/fine"), nil)
  matrix(project { case("a", "pass.lua", { expectFails = true }) }):gives(2, "'expectFail'?")
  matrix(project { case("a", "pass.lua"), case("A", "pass.lua") }):gives(2, "two cases are named")
  matrix(project(json.array())):gives(2, "there are no cases")
end)

test("D9: a name stays inside the evidence, and nothing of others' is removed there", function()
  for _, name in ipairs { "../server", "..", "/tmp", "a\\..\\..", "", "results.json" } do
    matrix(project { case(name, "pass.lua") }):gives(2, "item 1, name")
  end
  local folder = project({ case("a", "pass.lua") }, { ["out/a/logs/mine.log"] = "kept" })
  matrix(folder):gives(0)
  assert_eq(matrix(folder):gives(0):file("out/a/logs/mine.log"), "kept")
end)

test("paths start at the project, wherever mcrun is run", function()
  local folder = project { case("a", ".\\pass.lua") }
  harness.run({ "matrix", folder .. "/cases/all.json" }):gives(0)
end)

test("an interrupt reaches the case, which writes its evidence", function()
  local folder = project(
    { case("a", "waits.lua", { expectFail = true }), case("b", "pass.lua") },
    { ["waits.lua"] = "log('waiting') sleep(60)" }
  )
  local run = harness.start { folder = folder, "matrix", "cases/all.json" }
  run.process:expect("\\| waiting")
  run:signal("INT")
  assert_eq(outcomes(run:finish():gives(130)), { "crashed", "not run" })
  assert_contains(run:file("out/a/results.json"), "interrupted by signal")
end)

local corpus = os.getenv("MCRUN_CORPUS")
if corpus then
  test("MCModsDevBridge's own cases load", function()
    for _, name in ipairs(files.list(corpus .. "/mcdev/cases")) do
      local cases = require("mcrun.cli.matrix.cases").read(corpus .. "/mcdev/cases/" .. name)
      assert_contains(cases[1].mods[1], { side = "server" })
    end
  end)
end
