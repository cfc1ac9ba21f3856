-- The driver and Mod Lab's scenarios, on one stand-in that is told how to misbehave.
local digest = require "mcrun.core.digest"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local socket = require "mcrun.core.socket"
local support = require "_support"

local scenario, OPEN, IS_OPEN = support.scenario, support.OPEN, support.IS_OPEN
local OPENS = scenario { OPEN, IS_OPEN, { id = "look", observe = { "screen", "frame" } } }
local CORPUS = os.getenv("MCRUN_CORPUS") and os.getenv("MCRUN_CORPUS") .. "/modlab"

local game

before_all(function()
  game = support.start()
end)

local function is_released()
  assert_eq({ game:state().controlled, game:has_file("control.lock") }, { false, false })
end

local function step_that(id, section, kind, fields)
  fields = fields or {}
  fields.type = kind
  return { id = id, [section] = section == "observe" and { fields } or fields }
end

test("a scenario passes, pins its jars, keeps the token and leaves control", function()
  local run = game:run(OPENS):gives(0, "through Mod Lab's bridge")
  assert_eq(harness.verdicts(run.test.steps), { "pass", "pass", "pass" })
  assert_contains(run.results.jars, { role = "target", sha256 = OPENS.runtime.artifact_sha256 })
  assert_contains(run.results.jars, { role = "bridge", note = "unreviewed" })
  assert_contains(run.results.aspects, {
    deterministic = { status = "not_run" },
    client = { status = "pass" },
    visual = { status = "not_reviewed" },
  })
  assert_contains(run:file("out/summary.md"), OPENS.runtime.artifact_sha256)
  assert_not_contains(run:file("out/timeline.jsonl"), support.TOKEN)
  assert_contains(game:state().calls, "enter_control_mode")
  is_released()

  local compiled =
    support.again(run, "compile", "s.json"):gives(0, 'assert_screen("InventoryScreen"')
  game:run(compiled.stdout):gives(0)
  game:run(compiled.stdout, { faults = "error-in-200" }):gives(1)
  support.again(run, "doctor", "identity.json"):gives(0, "nothing found")
  support
    .again(run, "s.json", "--instance=identity.json", "--mod=x.jar")
    :gives(2, "--mod does not go")
  support
    .again(run, "s.json", "--instance=identity.json", "--jobs=2")
    :gives(2, "one running client")
end)

test("a bridge that lets anybody in never sees the token", function()
  game:run(OPENS, { faults = "no-token,any-origin" }):gives(3, "as the stock one does")
  assert_eq(game:state().calls, { "anonymous" })
  game:run(OPENS, { faults = "any-origin" }):gives(3, "with an Origin")
  game:run(OPENS, { token = ("x"):rep(32) }):gives(3, "refuses the token")
  game:run(OPENS, { token = "short" }):gives(3, "32 or more characters")
end)

test("nothing is sent to a listener that is not the game's alone, on 127.0.0.1", function()
  local script = [[
    const server = require("net").createServer(() => console.log("a visitor"));
    server.listen(+process.argv[2], process.argv[1], () => console.log("port", server.address().port));]]
  local function listen(address, port)
    return spawn { "node", "-e", script, address, tostring(port), ready = [[port \D*(\d+)]] }
  end
  local stranger = listen("127.0.0.1", 0)
  local port = tonumber(stranger.ready)
  game:run(OPENS, { identity = { port = port } }):gives(3, "does not belong to process")
  assert_not_contains(stranger:output(), "a visitor")
  socket.connect("127.0.0.1", port, 10):close()
  stranger:expect("a visitor")
  stranger:stop()
  game:run(OPENS, { identity = { port = port } }):gives(3, "nothing listens")
  listen("127.0.0.2", game.port)
  game:run(OPENS):gives(3, "another address than 127.0.0.1")
  assert_eq(game:state().calls, {})
end)

test("an identity that does not fit the game is unsupported", function()
  local sleeper = spawn { "sleep", "300" }
  local other = harness.folder {
    ["saves/a/.mc-mod-lab-fixture.json"] = { fixture_id = "trial", world_name = "LabFixture" },
    log = "",
  }
  for message, identity in pairs {
    ["is pinned"] = { derivative_sha256 = ("0"):rep(64) },
    ["is the stock bridge"] = { derivative_sha256 = support.UPSTREAM },
    ["upstream_sha256 is not"] = { upstream_sha256 = "0" },
    ["another fixture_id"] = { fixture_id = "other" },
    ["world_path is not in"] = { world_path = game.folder .. "/mods" },
    ["no disposable copy"] = { world_path = game.folder .. "/saves/lab/.mc-mod-lab-fixture.json" },
    ["is not the one at"] = { world_path = game.folder .. "/saves/other" },
    ["does not say 'Loading"] = { launch_log = game.folder .. "/mods/aura.jar" },
    ["is not Java"] = { pid = sleeper.pid, tracked_pids = { sleeper.pid } },
    ["one --gameDir"] = {
      game_dir = other,
      world_path = other .. "/saves/a",
      launch_log = other .. "/log",
    },
    ["world's game mode"] = { expected_gamemode = "survival" },
  } do
    game:run(OPENS, { identity = identity }):gives(3, message)
  end
  for fault, message in pairs {
    ["other-pid"] = "does not fit the identity",
    ["other-world"] = "in the world 'Home'",
    ["leaves-world"] = "in the world 'Home'",
    survival = "player's game mode",
  } do
    game:run(OPENS, { faults = fault }):gives(3, message)
    is_released()
  end
end)

test("only the pinned jar will do", function()
  local function pinning(key, value)
    local changed = scenario { OPEN, IS_OPEN }
    changed.runtime[key] = value
    return changed
  end
  game:run(pinning("artifact_sha256", ("0"):rep(64))):gives(3, OPENS.runtime.artifact_sha256)
  game:run(pinning("mod_version", "9")):gives(3, "not 9")
  game:run(scenario({ OPEN }, { fixture = "other" })):gives(3, "for the fixture 'other'")
  local late = game.folder .. "/mods/late.jar"
  defer(function()
    os.remove(late)
  end)
  files.write(late, support.jar_of("aura"))
  game:run(OPENS):gives(3, "2 jars")
  files.write(late, support.jar_of("late"))
  local wanted = pinning("mod_id", "late")
  wanted.runtime.artifact_sha256 = digest.of_file(late)
  assert(os.execute(("touch -d tomorrow '%s'"):format(late)))
  game:run(wanted):gives(3, "has changed since the game started")
  assert(os.execute(("touch -d yesterday '%s'"):format(late)))
  game:run(wanted):gives(3, "does not list late")
  os.remove(late)
  assert(os.execute(("ln -s bridge.jar '%s'"):format(late)))
  game:run(OPENS):gives(3, "is a link")
  assert_not_contains(game:state().calls, "enter_control_mode")
end)

test("a 200 that carries a failure is one, and control is left", function()
  for fault, message in pairs {
    ["error-in-200"] = "key failed",
    ["error-as-text"] = "no window",
    ["no-control"] = "did not enter control mode",
    ["no-screenshot"] = "500",
    ["no-png"] = "is no PNG",
    ["other-size"] = "it says 1920x720",
    cropped = "below the minimum",
  } do
    game:run(OPENS, { faults = fault }):gives(1, message)
    is_released()
  end
  local function clicks(x)
    return scenario { OPEN, step_that("click", "action", "click", { x = x, y = 1 }), IS_OPEN }
  end
  game:run(clicks(1279)):gives(0)
  game:run(clicks(1279), { faults = "misses" }):gives(1, "click failed")
  game:run("modlab.command('use_item')", { faults = "misses" }):gives(1, "use_item failed")
  game:run("client:command('a')", { faults = "misses,unpackaged" }):gives(1, "command failed")
  game:run(clicks(1280)):gives(1, "outside the window")
end)

test("control is left after a timeout, and after Ctrl-C, even while it is being entered", function()
  local waits = { OPEN, step_that("wait", "wait", "ticks", { count = 1 }), IS_OPEN }
  game
    :run(scenario(waits, { limits = { wall_seconds = 1 } }), { faults = "frozen" })
    :gives(1, "timed out")
  is_released()
  for _, faults in ipairs { "frozen", "frozen,slow-control" } do
    local run = game:start(scenario(waits), { faults = faults })
    wait_until(function()
      assert_contains(game:state().calls, "enter_control_mode")
    end, { timeout = 60 })
    run:signal("INT")
    run:finish():gives(130)
    assert_contains(game:state().calls, "exit_control_mode")
    is_released()
  end
end)

test("a bridge that stays in control mode fails the test, and bars the profile", function()
  local run = game:run(OPENS, { faults = "keeps-control" }):gives(1, "did not confirm")
  assert(game:has_file("control.lock") and game:has_file("uncertain"))
  game:state("none")
  support
    .again(run, "s.json", "--instance=identity.json")
    :gives(1, "left the control mode", "uncertain outcome")
  is_released()
  support.again(run, "doctor", "identity.json"):gives(3, "uncertain outcome")
  os.remove(game.folder .. "/.mc-mod-lab-uncertain")
  files.write(
    game.folder .. "/.mc-mod-lab-control.lock",
    json.encode { pid = game.pid, nonce = "a" }
  )
  support.again(run, "s.json", "--instance=identity.json"):gives(3, "another run controls")
  assert(game:has_file("control.lock"))
end)

local function start_until(call, source, faults)
  local run = game:start(source, { faults = faults })
  wait_until(function()
    assert_contains(game:state().calls, call)
  end, { timeout = 60 })
  return run
end

test(
  "control is left when mcrun is killed, and an action that was cut short bars the profile",
  function()
    for faults, is_uncertain in pairs { none = false, hangs = true } do
      local run = start_until(
        is_uncertain and "set_crouch" or "press_key",
        "client:sneak() client:press('e') sleep(60)",
        faults
      )
      run:signal("KILL")
      wait_until(is_released, { timeout = 60 })
      assert_eq(game:has_file("uncertain"), is_uncertain)
    end
  end
)

harness.soak_test("a run that lives keeps its control", function()
  local run = start_until("press_key", "client:press('e') sleep(60)")
  files.write(run.folder .. "/other.lua", "client:press('e') assert(true)")
  support
    .again(run, "other.lua", "--instance=identity.json", "--evidence=other")
    :gives(3, "another run of mcrun")
  assert_eq({ game:state().controlled, game:has_file("control.lock") }, { true, true })
end)

test("limits and verdicts", function()
  game:run(OPENS, { identity = { max_group_mb = 1 } }):gives(1, "max_group_mb is 1")
  game:run(scenario(OPENS.steps, { limits = { max_keyframes = 0 } })):gives(1, "limit of keyframes")
  game:run(scenario(OPENS.steps, { cleanup = "save-exit" })):gives(3, "save-exit")
  assert_eq(game:run(scenario { OPEN }):gives(1).test.verdict, "inconclusive")
end)

local DROPS = scenario {
  step_that("before", "observe", "player_inventory"),
  step_that("pigs", "observe", "ground_entities", { radius = 8 }),
  step_that("select", "action", "select_hotbar", { slot = 0, item = "minecraft:cobblestone" }),
  step_that("drop", "action", "drop_selected", { count = 2 }),
  step_that("use", "action", "use_selected_item", { item = "minecraft:cobblestone" }),
  step_that("aim", "action", "aim_at_block", { x = 1, y = 2, z = 3, block_id = "minecraft:chest" }),
  step_that("chest", "observe", "block_entity_inventory", { x = 1, y = 2, z = 3 }),
  step_that("crouch", "action", "set_crouch", { pressed = true }),
  step_that("wait", "wait", "ticks", { count = 20 }),
  {
    id = "after",
    observe = { { type = "player_inventory" }, { type = "ground_entities", radius = 8 } },
  },
  step_that("crouches", "require", "player_crouching", { equals = true }),
  step_that("world", "require", "world_name", { equals = "LabFixture" }),
  step_that("conserved", "require", "inventory_conservation", {
    before = "before",
    after = "after",
    item_id = "minecraft:cobblestone",
    expected_count_delta = -2,
    expected_component_sha256 = ("0"):rep(64),
  }),
  step_that("pushed", "require", "stationary_entity_impulse", {
    before = "pigs",
    after = "after",
    entity_id = "minecraft:pig",
    minimum_speed = 0.3,
    maximum_speed = 0.5,
    expected_distance = 2,
  }),
}

test("typed steps", function()
  game:run(DROPS):gives(0)
  for fault, outcome in pairs {
    duplicates = { 1, "(conserved)" },
    wears = { 1, "components of minecraft:iron_helmet changed" },
    ["no-push"] = { 1, "the speed of the minecraft:pig" },
    deaf = { 1, "whether the player crouches" },
    ["other-name"] = { 1, "is not one to player_inventory" },
    rejects = { 1, "did not carry out select_hotbar" },
    undispatched = { 1, "did not carry out select_hotbar" },
    ["dying-twin"] = { 1, "the number of minecraft:pig" },
    kills = { 1, "is dying" },
    twice = { 3, "an entity twice" },
    outside = { 3, "a slot out of order" },
    stalls = { 3, "504" },
    inexact = { 3, "does not tell all the components" },
    truncated = { 3, "cut short" },
    stale = { 3, "not from the tick" },
    ["client-copy"] = { 3, "not the server's own" },
    rewinds = { 3, "went back" },
    ["no-server"] = { 3, "cannot serve server_tick" },
  } do
    game:run(DROPS, { faults = fault }):gives(table.unpack(outcome))
    local is_uncertain = fault == "rejects" or fault == "undispatched" or fault == "stalls"
    assert_eq(game:has_file("uncertain"), is_uncertain, fault)
    is_released()
  end
end)

local ANIMATES = scenario {
  step_that(
    "film",
    "action",
    "capture_animation",
    { seconds = 2, sample_every = 20, require_motion = true }
  ),
  step_that("world", "require", "world_name", { equals = "LabFixture" }),
}

test("an animation", function()
  assert_eq(#game:run(ANIMATES):gives(0).test.screenshots, 5)
  local brief = "assert_animation('a', { seconds = 0.1 })"
  game:run(brief):gives(0)
  game:run(brief, { faults = "still" }):gives(1, "nothing moved")
end)

harness.soak_test("an animation that stands still, or freezes", function()
  game:run(ANIMATES, { faults = "still" }):gives(1, "nothing moved")
  game:run(ANIMATES, { faults = "freezes" }):gives(1, "gap at its end")
end)

test("a mod's step kind is unsupported until an extension registers it", function()
  local node = { type = "aura_block_server", x = 1, y = 2, z = 3 }
  local grows = scenario {
    { id = "before", observe = { node } },
    OPEN,
    { id = "after", observe = { node } },
    step_that(
      "grew",
      "require",
      "aura_increase",
      { before = "before", after = "after", minimum_delta = 5 }
    ),
  }
  game:run(grows):gives(3, "'aura_block_server' (observe)", "_modlab.lua")
  assert_eq(game:state().calls, {})
  local function with(extension, faults)
    return game:run(grows, { files = { ["_modlab.lua"] = extension }, faults = faults })
  end
  local page = harness.read(harness.ROOT .. "/docs/modlab.md")
  local documented = page:match("```text\n(%-%- _modlab.lua.-)```")
  with(documented):gives(0)
  with(documented, "no-aura"):gives(1, "s.json, step 4 (grew)")
  with(documented, "client-copy"):gives(1, "not the server's own")
  local looks = game:run(scenario { grows.steps[1] }, { files = { ["_modlab.lua"] = documented } })
  assert_eq(looks.test.verdict, "inconclusive")
  local observer = "observe = { aura_block_server = function() return 1 end }"
  with(("return { %s }"):format(observer)):gives(3, "'aura_increase' (require)")
  with(("return { %s, require = { aura_increase = function() end } }"):format(observer)):gives(
    1,
    "checked nothing"
  )
end)

test("the helpers of any player, and conform", function()
  local run = game
    :run(
      [[
      test("one", function()
        assert_eq(client.name, "Dev")
        assert_eq(client:position(), { x = 0.5, y = 64, z = 0.5 })
        assert_eq(client:inventory():count("cobblestone"), 102)
        assert_eq(client:inventory():find("iron_helmet").slot, 5)
        assert_eq(client:inventory():count("apple"), 0)
        assert_eq(#client:entities { radius = 8 }, 1)
        client:command("/time set day")
        client:sneak()
        client:press("e")
        assert_screen("InventoryScreen")
        assert_raises(function() modlab.action("drop_selected") end, "takes no such action")
      end)
      test("two", function() client:press("f5") end)
      test("three", function() client:screen():widgets() end)]],
      { faults = "unpackaged" }
    )
    :gives(3, "only taps", "knows no widgets")
  assert_eq(harness.verdicts(run.results.tests), { "pass", "unsupported", "unsupported" })
  is_released()
  assert(not game:has_file("uncertain"))
  game:run("client:command('list')"):gives(3, "does not allow execute_command")
  support.again(run, "conform", "--instance=identity.json"):gives(0, "client, through modlab")
  is_released()
end)

if CORPUS then
  local function from_corpus(name)
    return json.decode(harness.read(("%s/%s.json"):format(CORPUS, name)))
  end

  ---Runs a file with real values in place of its placeholders and the example identity's.
  local function run_example(name, faults)
    local example, identity = from_corpus(name), from_corpus("identity.example")
    local real = game:identity()
    for key, value in pairs(identity) do
      local is_placeholder = tostring(value):find("^REPLACE") or key:find("pid") or key == "port"
      identity[key] = is_placeholder and real[key] or value
    end
    if example.runtime then
      example.runtime.artifact_sha256 = digest.of_text(support.jar_of(example.runtime.mod_id))
    end
    identity.fixture_id = example.fixture or identity.fixture_id
    local marker = identity.world_path .. "/.mc-mod-lab-fixture.json"
    local earlier = harness.read(marker)
    defer(function()
      files.write(marker, earlier)
    end)
    files.write(marker, json.encode { fixture_id = identity.fixture_id, world_name = "LabFixture" })
    return game:run(example, { identity = identity, faults = faults })
  end

  test("Mod Lab's own examples", function()
    local command = { "check", "--instance", CORPUS .. "/identity.example.json", evidence = false }
    for _, name in ipairs { "inventory-scenario", "scenario-v2" } do
      table.insert(command, ("%s/%s.json"):format(CORPUS, name))
      run_example(name):gives(0)
      run_example(name, "error-in-200"):gives(1)
      run_example(name, "cropped"):gives(1)
    end
    table.insert(command, CORPUS .. "/aura-black-hole-control.json")
    harness.run(command):gives(0)
    local steps = run_example("aura-black-hole-control"):gives(1).test.steps
    assert_contains(table.remove(steps), { id = "positive-predicate-rejected", verdict = "fail" })
    assert_eq(table.concat(harness.verdicts(steps)), ("pass"):rep(12))
    run_example("aura-black-hole-control", "leaks"):gives(1, "(no-early-deletion)")
  end)

  harness.soak_test("Mod Lab's own examples, when the screen does not open", function()
    for _, name in ipairs { "inventory-scenario", "scenario-v2" } do
      run_example(name, "deaf"):gives(1, "InventoryScreen")
      run_example(name, "other-screen"):gives(1, "PauseScreen")
    end
  end)
end

test("a game that dies fails the test", function()
  game:run(OPENS, { faults = "dies" }):gives(1, "did not answer")
end)
