-- gametest{}, on the stand-in for a GameTest server.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"

local SERVER = harness.ROOT .. "/t/servers/node/gametest.js"
local COMMAND = ("gametest { %q, '--report', '{{report}}' }"):format(SERVER)
local GOOD = { { name = "lamps:lights" }, { name = "lamps:dims" } }
local MIXED = {
  { name = "lamps:lights" },
  { name = "lamps:<breaks>", failure = 'Expected "lit" at 1,2,3' },
  { name = "lamps:flickers", failure = "too slow", optional = true },
}

---Runs the source in a project, new or given, whose server does as the plan says.
local function run(source, plan, project, ...)
  local folder = type(project) == "string" and project or harness.folder(project)
  files.write(folder .. "/s.lua", source)
  local env = { GAMETESTS = json.encode(plan), TMPDIR = folder .. "/tmp" }
  files.make_folders(env.TMPDIR)
  local finished = harness.run { folder = folder, env = env, "s.lua", ... }
  assert_eq(files.list(env.TMPDIR), {})
  return finished
end

local function with_gradle()
  return { ["mod/gradlew"] = ("exec '%s' \"$@\"\n"):format(SERVER), ["mod/settings.gradle"] = "" }
end

local function with_instance(loader, more)
  local instance = { dir = "server", loader = loader, javaExe = SERVER, gameVersion = "1.21.5" }
  instance.args, more = { "-jar", "server.jar", "nogui" }, more or {}
  more["instances/game.json"], more["server/server.jar"] = instance, ""
  return more
end

test("each case is a test, in every report", function()
  local source =
    "gametest { task = 'runGameTest', cwd = 'mod' } test('ours', function() assert(true) end)"
  local done = run(source, { cases = MIXED, gradle = true }, with_gradle())
  done:gives(1, "PASS lamps:lights", "FAIL lamps:<breaks>", "2 passed, 1 failed, 1 skipped")
  local tests = done.results.tests
  assert_eq(harness.verdicts(tests), { "pass", "fail", "skipped", "pass" })
  assert_eq(tests[1].duration_ms, 1250)
  assert_contains(tests[2].reason, 'Expected "lit" at 1,2,3 (structure minecraft:empty)')
  assert_eq(tests[3].reason, "optional, and failed: too slow")
  local suite = require("mcrun.host.xml").parse(done:file("out/junit.xml"))[1]
  assert_contains(suite.attributes, { tests = "4", failures = "1", skipped = "1" })
  assert_contains(done:file("out/timeline.jsonl"), "lamps:flickers")
  assert_contains(done:file("out/logs/gametest.log"), "--no-daemon --console=plain runGameTest")
end)

test(
  "an optional failure fails nothing, and neither it nor the game's own case proves any",
  function()
    local built_in = { name = "minecraft:always_pass" }
    run(COMMAND, { cases = { built_in, MIXED[1], MIXED[3] } }):gives(
      0,
      "1 passed, 0 failed, 1 skipped"
    )
    run(COMMAND, { cases = { built_in, MIXED[3] } }):gives(1, "no GameTest passed", "too slow")
    run(COMMAND, { cases = { built_in, built_in } }):gives(1, "no case but the game's own")
  end
)

harness.soak_test("--filter picks among the cases, and hides no doubt about the report", function()
  run(COMMAND, { cases = MIXED }, nil, "--filter=lights"):gives(0, "1 passed, 0 failed")
  run(COMMAND, { cases = MIXED, code = 0 }, nil, "--filter=lights"):gives(1, "cannot be trusted")
end)

test("a report that disagrees with the server is a failure", function()
  for plan, why in pairs {
    [{}] = "it has no cases",
    [{ cases = GOOD, total = 3 }] = "it has 2 cases, and the server logged 3",
    [{ cases = GOOD, code = 1 }] = "0 of its required tests failed, and the server exited with code 1",
    [{ cases = MIXED, code = 0 }] = "1 of its required tests failed (lamps:<breaks>), and the server",
    [{ cases = GOOD, silent = true }] = "exited with code 0, and wrote no report",
    [{ cases = GOOD, report = "<testsuite><testcase name='a'/>" }] = "line 1: no element found",
  } do
    local done = run(COMMAND, plan):gives(1, why)
    assert_eq(harness.verdicts(done.results.tests), { "fail" })
  end
end)

test("a report that the build names counts only if this run wrote it", function()
  local folder = harness.folder(with_gradle())
  local source = [[gametest { task = "runGameTestServer", cwd = "mod", report = "build/门 1.xml",
    args = { "--report", "{{report}}" } }]]
  local plan = { loader = "neoforge", cases = GOOD, gradle = true }
  run(source, plan, folder):gives(0, "2 passed")
  local written = files.read(folder .. "/mod/build/门 1.xml")
  plan.silent = true
  run(source, plan, folder):gives(1, "as an earlier run wrote it")
  assert_eq(files.read(folder .. "/mod/build/门 1.xml"), written)
  plan.silent, plan.report = nil, written:gsub('timestamp="%d+', 'timestamp="2020')
  run(source, plan, folder):gives(1, "it is of an earlier run, at 2020")
end)

test("the instance's Fabric server runs in a copy, with the mod", function()
  local folder =
    harness.folder(with_instance("fabric", { ["lamps.jar"] = jars.fabric("lamps", "1.0") }))
  local plan = { cases = MIXED, lists = "lamps 1.0" }
  local done = run("gametest { tests = 'lamps:l*' }", plan, folder, "--mod=lamps.jar")
  done:gives(0, "1 passed, 0 failed")
  local sha256 = require("mcrun.core.digest").of_file(folder .. "/lamps.jar")
  assert_contains(done.results.jars, { role = "target", id = "lamps", sha256 = sha256 })
  plan = { cases = GOOD, lists = "other 1.0" }
  run("gametest {}", plan, folder, "--mod=lamps.jar"):gives(3, "did not load lamps.jar")
  assert_match(
    done:file("out/logs/gametest.log"),
    [[-Dfabric-api.gametest -D.* -jar .*\n.*lamps.jar]]
  )
  assert_eq(files.list(folder .. "/server"), { "server.jar" })
  run("gametest {}", { cases = MIXED, code = 2 }, folder):gives(1, "exited with code 2")
  local ordinary = { says = 'Done (1.0s)! For help, type "help"', hangs = true }
  run("gametest {}", ordinary, folder):gives(3, "started as an ordinary one")
end)

test("the vanilla jar gets the data packs", function()
  local project = with_instance("vanilla", { ["lamps/pack.mcmeta"] = "{}" })
  local done = run("gametest()", { cases = GOOD }, project, "--datapack=lamps"):gives(0, "2 passed")
  local log = done:file("out/logs/gametest.log")
  assert_contains(log, "-DbundlerMainClass=net.minecraft.gametest.Main -jar server.jar --packs")
  assert_contains(log, "packs: lamps")
end)

harness.soak_test("a server that hangs is ended", function()
  local source = ("gametest { %q, timeout = 0.2 }"):format(SERVER)
  run(source, { hangs = true }):gives(1, "did not end within 200 ms")
end)

harness.soak_test("what cannot be run is refused", function()
  run("gametest {}", {}):gives(2, "neither a task nor a command")
  run("gametest {}", {}, with_instance("neoforge")):gives(3, "give gametest a task or a command")
  run("gametest { task = 'a' }", {}, { ["settings.gradle"] = "" }):gives(3, "no gradlew")
  run("gametest { 'no-such-program' }", {}):gives(3, "cannot start no-such-program")
  run("gametest { 'a', task = 'b' }", {}):gives(1, "not both")
  run("gametest { tsak = 'b' }", {}):gives(1, "task")
  run("test('a', function() gametest {} end)", {}):gives(1, "belongs at the top")
  run(COMMAND, {}, with_instance("fabric"), "--mod=a.jar"):gives(3, "cannot reach")
end)
