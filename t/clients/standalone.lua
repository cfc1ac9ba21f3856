-- A launcher's client, from its start to its end.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local support = require "_support"

local SCRIPT = "config/standin.properties"
local STATUS = "assert(client:status())"
local slow_test = support.slow_test

test("it is launched, dismissed, connected and stopped, and its folder stays as it was", function()
  local folder = support.project {
    server = true,
    client = {
      username = "Alex",
      heapMb = 128,
      mods = { "build/under test.jar" },
      files = { ["config/mine.txt"] = "mine.txt" },
      options = { renderDistance = 2 },
    },
    game = {
      [SCRIPT] = "terrainMillis=300\n"
        .. "screens=AccessibilityOnboardingScreen,WarningScreen,UnsupportedGraphicsWarningScreen",
      ["options.txt"] = "\u{FEFF}lang:zh_cn\r\npauseOnLostFocus:true\r\nrenderDistance:12\r\n",
      ["saves/Mine/level.dat"] = "mine",
      ["launcher_accounts.json"] = "{}",
    },
    files = { ["build/under test.jar"] = jars.fabric("under_test"), ["mine.txt"] = "my config" },
  }
  local before = jars.snapshot(folder .. "/" .. support.ROOT)
  local source = [==[
    local pid
    local function launch(player) return probe.get(player, "/fixture/launch").data end

    test("D12: the terrain is there when the first test begins", function()
      assert_eq(client:screen().name, nil)
      assert_eq(client.name, "Alex")
      assert_contains(server:command("list"), "Alex")
      assert_eq(server:try("op Alex").outcome, "unchanged")
    end)
    test("D11: one-time screens are dismissed in Chinese", function()
      assert_eq(probe.get(client, "/fixture/touched").data.touched, {
        "AccessibilityOnboardingScreen: close",
        "WarningScreen: 2 继续",
        "UnsupportedGraphicsWarningScreen: 2 继续",
      })
    end)
    test("D13: it plays in a copy, from a path with spaces", function()
      local seen = launch(client)
      pid = seen.pid
      assert_match(seen.folder, "/tmp/mcrun-[^/]+$")
      assert_match(seen.options, [[\Alang:zh_cn\n]])
      assert_contains(seen.options, "\npauseOnLostFocus:false\n")
      assert_contains(seen.options, "\nrenderDistance:2\n")
      assert_not_contains(seen.options, ":12")
      assert_eq(io.open(seen.folder .. "/config/mine.txt"):read("a"), "my config")
      assert(not io.open(seen.folder .. "/launcher_accounts.json"))
      assert(not io.open(seen.folder .. "/saves/Mine/level.dat"))
      assert_contains(probe.get(client, "/mods").text, "under_test")
      assert_contains(seen.properties["java.class.path"], "我的 游戏")
    end)
    test("the token is random, and on no command line", function()
      local token = launch(client).properties["mcdev.probe.token"]
      assert_match(token, "^[0-9a-f]{32}$")
      assert_not_contains(io.open("/proc/" .. pid .. "/cmdline"):read("a"), token)
      io.open("token", "w"):write(token):close()
    end)
    test("a second client joins, and a third is refused that name", function()
      local second = real_client { name = "Steve", op = true, mods = {} }
      assert_eq(second.name, "Steve")
      assert_contains(server:command("list"), "Steve")
      assert_eq(server:try("op Steve").outcome, "unchanged")
      assert_not_contains(probe.get(second, "/mods").text, "under_test")
      assert(launch(second).folder ~= launch(client).folder)
      assert_raises(function() real_client { name = "Alex" } end, "already is")
      assert_raises(function() real_client { name = "A", heapMB2 = 1 } end, "did you mean 'heapMb'")
      assert_raises(function() real_client { name = "a b" } end, "a player's name")
    end)
    test("the second ended with its test", function()
      wait_until(function() assert_not_contains(server:command("list"), "Steve") end)
    end)
    test("a kick ends a wait with its reason", function()
      server:command("execute run kick Alex Not you")
      wait_until(function() return false end, { timeout = 50 })
    end)
    test("the same client is back after the kick", function()
      assert_eq(launch(client).pid, pid)
      assert_contains(server:command("list"), "Alex")
      probe.post(client, "/world/leave")
    end)
    test("and after a test that left the world", function()
      assert_eq(client:status().inWorld, true)
      probe.post(client, "/fixture/screen", { name = "DeathScreen" })
      wait_until(function() return false end, { timeout = 50 })
    end)
    test("and alive after a death; a death and a kick can be awaited", function()
      assert_eq(client:screen().name, nil)
      for _ = 1, 2 do
        probe.post(client, "/fixture/screen", { name = "DeathScreen" })
        client:wait_death()
        client:respawn()
      end
      server:command("kick Alex Enough")
      assert_contains(client:wait_kick(), "Enough")
    end)
  ]==]
  local run = support.run(folder, source, { LC_ALL = "C" }):gives(1, "8 passed, 2 failed")
  assert_contains(run.results.tests[9].reason, "Alex died")
  assert_contains(run.results.tests[7].reason, "Alex was disconnected: 连接已丢失: Not you")
  assert_not_contains(run.results.tests[7].reason, "timed out")
  assert_eq(jars.snapshot(folder .. "/" .. support.ROOT), before)
  support.assert_nothing_left(run)
  for name, content in pairs(jars.snapshot(folder .. "/out")) do
    assert_not_contains(tostring(content), run:file("token"), name)
  end
  assert_contains(run:file("out/timeline.jsonl"), "-Xmx128M")
  assert_contains(run:events("exit"), { name = "client", code = 0 })
end)

test("an unknown screen is left alone and costs no wait; its widgets can be clicked", function()
  local folder = support.project { game = { [SCRIPT] = "screens=WelcomeScreen" } }
  local source = [[
    local screen = client:screen()
    assert_eq({ screen.name, screen.title }, { "WelcomeScreen", "Settings" })
    assert_eq(probe.get(client, "/fixture/touched").data.touched, {})
    assert_eq(#screen:widgets(), 5)
    assert_eq(screen:find { type = "EditBox" }.label, "Name")
    assert_eq(screen:find "done", nil)
    assert_eq(screen:wait("Apply").active, false)
    assert_raises(function() screen:click "Reset" end, 'ambiguous: it matches Plain "Reset", Plain')
    assert_raises(function() screen:click {} end, "needs a label")
    assert_raises(function() screen:click { lable = "Done" } end, "did you mean 'label'")
    assert_raises(function() return screen.titel end, "did you mean 'title'")
    for _, label in ipairs { "Apply", "Cancel" } do
      wait_until(function()
        local _, failure = pcall(screen.click, screen, { label = label, timeout = 0.2 })
        assert_contains(tostring(failure), 'Plain "Apply" (inactive), Plain "Done"')
      end)
    end
    screen:click { type = "Button", contains = "set", nth = 2 }
    screen:close()
    assert_eq(screen:widgets(), {})
    probe.post(client, "/fixture/screen", { name = "LateScreen", delayMs = 100 })
    screen:click { label = "Done" }
    assert_eq(screen.name, nil)
    assert_eq(probe.get(client, "/fixture/touched").data.touched,
      { "WelcomeScreen: 2 Reset", "WelcomeScreen: close", "LateScreen: 4 §aDone" })
    assert_raises(function() screen:close() end, "no screen is showing")

    local elsewhere = { clicked = true, screen = "LateScreen", hit = "Plain", hitLabel = "Delete" }
    local reply = { body = json.encode { ok = true, data = elsewhere } }
    probe.post(client, "/fixture/script", { path = "/ui/click", replies = { reply } })
    probe.post(client, "/fixture/screen", { name = "LateScreen" })
    assert_raises(function() screen:click "Done" end, 'landed on Plain "Delete"')
  ]]
  support.run(folder, source):gives(0, "WelcomeScreen", "left alone")
end)

test("every missing file is named, and nothing is started", function()
  local guava, asm =
    "com/google/guava/guava/33.5.0-jre/guava.jar", "org/ow2/asm/asm/9.9/asm-9.9.jar"
  local root = { ["versions/26.2/26.2.jar"] = false, ["assets/indexes/32.json"] = false }
  root["libraries/" .. guava], root["libraries/" .. asm] = false, false
  local run = support.run(support.project { root = root }, STATUS)
  run:gives(3, "26.2/26.2.jar", guava, asm, "downloads nothing", "indexes/32.json")
  assert_eq(run:events("spawn"), {})
end)

test("a client that cannot be driven, or is not described, is refused with the way out", function()
  for expected, changes in pairs {
    ["gone.jar"] = { client = { probeJar = "gone.jar" } },
    ["needs 'root' and 'version', or 'exe'"] = { client = { root = false } },
    ["correct gameDir"] = { client = { gameDir = "nowhere" } },
    ["one of Mine, or to true"] = {
      client = { world = "Min" },
      game = { ["saves/Mine/level.dat"] = "" },
    },
    ["did you mean 'standalone'"] = { client = { mode = "standalon" } },
  } do
    local run = support.run(support.project(changes), STATUS)
    assert_contains(run.output, expected)
    assert(run.code >= 2, run.output)
  end
end)

test("the instance's probeJar is the one that runs, and a mod that is not loaded fails", function()
  local folder = support.project {
    instance = { probeJar = "probe.jar", mods = { "a.jar" } },
    game = { [SCRIPT] = "ignoredMod=a" },
    files = { ["probe.jar"] = jars.fabric("mcdev_probe", "2.0.0"), ["a.jar"] = jars.fabric("a") },
  }
  local run = support.run(folder, STATUS):gives(3, "the client did not load a.jar")
  assert_contains(run:file("out/timeline.jsonl"), [[mcdev_probe\",\"version\":\"2.0.0]])
  assert_not_contains(run:file("out/timeline.jsonl"), [[\"version\":\"1.0.0]])
end)

test("a death before the game has a log shows what it printed, and its command is kept", function()
  local asm = "org/ow2/asm/asm/9.6/asm-9.6.jar"
  local class_path = "${classpath}:${library_directory}/" .. asm
  local twice = { inheritsFrom = support.VERSION, arguments = { jvm = { "-cp", class_path } } }
  local folder = support.project {
    root = { ["versions/twice/twice.json"] = twice },
    client = { version = "twice", gameDir = support.GAME },
  }
  local run = support.run(folder, STATUS):gives(3, "exited with code 1", "duplicate ASM classes")
  assert_contains(run:events("spawn")[1].command, asm)
  support.assert_nothing_left(run)
end)

harness.soak_test("a refusal and a death while it connects are named at once", function()
  local folder = support.project {
    server = true,
    instance = { properties = { ["max-players"] = 1 } },
    client = { mode = "bot" },
    files = { dies = "dieOnConnect=7" },
  }
  local source = [[
    test("refused", function()
      assert_raises(function() real_client { name = "Late" } end, "full")
      client:quit()
      wait_until(function() assert_not_contains(server:command("list"), "Tester") end)
      real_client { name = "Frail", files = { ["config/standin.properties"] = "dies" } }
    end)
  ]]
  local run = support.run(folder, source):gives(3, "exited with code 7", "was told to die")
  assert_eq(run.test.verdict, "error")
  support.assert_nothing_left(run)
end)

slow_test(
  "a crash fails its test, and the client comes back, as it does after a restart",
  function()
    local source = [[
    test("crash", function()
      probe.post(client, "/fixture/exit", { code = 5 })
      sleep(30)
    end)
    test("quit", function()
      assert(client:status().inWorld)
      client:quit()
    end)
    test("restart", function()
      local second = real_client { name = "Steve" }
      server:restart()
      assert_contains(server:command("list"), "mcdev")
      assert_contains(server:command("list"), second.name)
    end)
  ]]
    local run =
      support.run(support.project { server = true }, source):gives(1, "exited with code 5")
    assert_eq(harness.verdicts(run.results.tests), { "fail", "pass", "pass" })
    support.assert_nothing_left(run)
  end
)

slow_test("after SIGKILL nothing runs on, and the folder is as it was", function()
  local folder = support.project { client = { world = true, virtualDisplay = true } }
  local before = jars.snapshot(folder .. "/" .. support.ROOT)
  local run = support.start(
    folder,
    [[
    io.open("pid", "w"):write(probe.get(client, "/fixture/launch").data.pid):close()
    sleep(60)
  ]]
  )
  local pid = wait_until(function()
    return tonumber(run:file("pid") or "")
  end, { timeout = 60 })
  run:signal("KILL")
  wait_until(function()
    assert(not harness.is_alive(pid))
    assert_eq(files.list(folder .. "/tmp"), { ".keep" })
  end, { timeout = 30 })
  assert_eq(jars.snapshot(folder .. "/" .. support.ROOT), before)
end)

slow_test("a warm client and its display serve the next run, until a mod changes", function()
  local client = { world = true, virtualDisplay = true }
  local folder = support.project { client = client }
  local source = [[
    assert(client:status().inWorld)
    io.open("pid", "w"):write(probe.get(client, "/fixture/launch").data.pid):close()
  ]]
  local function pid_of_run()
    return support.run(folder, source, nil, "--keep-running"):gives(0):file("pid")
  end
  local stop =
    { "stop", folder = folder, env = { MCRUN_CACHE = folder .. "/cache" }, evidence = false }
  defer(function()
    harness.run(stop)
  end)
  local first = pid_of_run()
  assert_eq(pid_of_run(), first)
  files.write(("%s/%s/mods/new.jar"):format(folder, support.GAME), jars.fabric("new"))
  local second = pid_of_run()
  assert(second ~= first and not harness.is_alive(tonumber(first)))
  harness.run(stop):gives(0)
  assert(not harness.is_alive(tonumber(second)))
end)

slow_test(
  "an exe is run in the copy, which stands in for the game folder in its arguments",
  function()
    local args = { "-cp", support.STAND_IN, "mcdev.Client", "--gameDir", "${game_directory}" }
    local client =
      { version = false, root = false, exe = support.JAVA, args = args, gameDir = support.GAME }
    local folder = support.project { client = client }
    local before = jars.snapshot(folder .. "/" .. support.ROOT)
    support.run(folder, 'assert_eq(client:screen().name, "TitleScreen")'):gives(0)
    assert_eq(jars.snapshot(folder .. "/" .. support.ROOT), before)
  end
)

test("doctor names what a run would be refused for", function()
  local older = json.decode(json.encode(require("_versions")["26.2"]))
  older.javaVersion.majorVersion = 21
  local folder = support.project {
    game = { ["mods/mcdev_probe-1.0.0.jar"] = false },
    root = { ["versions/26.2/26.2.json"] = older },
  }
  local function problems()
    local instance = require("mcrun.game.instance").load(folder .. "/instances/game.json")
    instance.mods, instance.client.virtualDisplay = { folder .. "/built/*.jar" }, false
    return require("mcrun.game.client").problems(instance)
  end
  assert_contains(problems()[1].problem, "mcdev_probe")
  assert_eq(problems()[1].is_fatal, true)
  files.make_folders(folder .. "/built")
  files.write(folder .. "/built/probe.jar", support.PROBE)
  assert_eq(problems(), {})
end)

test(
  "old natives are unpacked once, by several at a time, and never outside their folder",
  function()
    local folder = harness.folder {
      ["good.jar"] = jars.zip { ["liblwjgl64.so"] = "code", ["META-INF/MANIFEST.MF"] = "" },
      ["bad.jar"] = jars.zip { ["../escaped.so"] = "" },
    }
    local source = [[
    local natives = require "mcrun.game.client.natives"
    local function folder_of(path)
      return natives.folder { libraries = { { path = path, is_native = true, exclude = { "META-INF/" } } } }
    end
    test("shared", function()
      local first, second = spawn(folder_of, "good.jar"), spawn(folder_of, "good.jar")
      assert_eq(first:wait(), second:wait())
      assert_eq(natives.folder { libraries = { { path = "good.jar" } } }, nil)
    end)
    test("escaping", function() folder_of("bad.jar") end)
  ]]
    local run = support.run(folder, source, { TMPDIR = folder })
    assert_contains(run.output, "../escaped.so")
    assert_eq(run.test.verdict, "pass", run.output)
    local unpacked = files.list(folder .. "/cache/natives")
    assert_eq(#unpacked, 1)
    assert_eq(
      jars.snapshot(folder .. "/cache/natives/" .. unpacked[1]),
      { ["liblwjgl64.so"] = "code" }
    )
  end
)
