-- Singleplayer worlds, and the display on which nobody sees them.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local support = require "_support"

local SAVE = { ["saves/我的 世界/level.dat"] = "my own world" }
local IN_WORLD = "assert(client:status().inWorld) assert_eq(client:screen().name, nil)"
local NO_DISPLAY = { DISPLAY = "", WAYLAND_DISPLAY = "" }

test(
  "a copy of the named save is opened, on a virtual display that admits only the client",
  function()
    local folder =
      support.project { client = { world = "我的 世界", backup = "skip" }, game = SAVE }
    local before = jars.snapshot(folder .. "/" .. support.ROOT)
    local source = IN_WORLD
      .. [[

    assert_contains(probe.get(client, "/log/tail").text, "Opening my own world")
    local env = probe.get(client, "/fixture/launch").data.env
    assert_eq(env.LIBGL_ALWAYS_SOFTWARE, "1")
    local function ask(authority)
      local asking = spawn { "xdpyinfo", env = { DISPLAY = env.DISPLAY, XAUTHORITY = authority } }
      return asking:wait(), asking:output()
    end
    local code, said = ask(env.XAUTHORITY)
    assert_eq(code, 0, said)
    assert_contains(said, "GLX")
    assert_eq(ask("/dev/null"), 1)
  ]]
    local run = support.run(folder, source, NO_DISPLAY):gives(0)
    assert_contains(run:events("spawn")[1].command, "-nolisten tcp")
    assert_eq(run:events("question"), {})
    assert_eq(jars.snapshot(folder .. "/" .. support.ROOT), before)
    support.assert_nothing_left(run)
  end
)

test("the backup question is left to the user", function()
  local run =
    support.run(support.project { client = { world = "我的 世界" }, game = SAVE }, IN_WORLD)
  run:gives(3, "whether to back up the world", '"backup": "skip"')
  assert_eq(run.results.nextStep.backup.kind, "question")
  assert_eq(#run.results.nextStep.backup.options, 3)
  assert_not_contains(run:file("out/timeline.jsonl"), "/ui/click")
end)

support.slow_test(
  "a world that outlasts the probe's patience is awaited, and one that fails is not",
  function()
    local game = { ["config/standin.properties"] = "busyOpening=true" }
    local source = ([[
    test("slow", function()
      %s
      probe.post(client, "/world/leave")
      local failing = { status = 500, body = '{"ok":false,"error":{"message":"disk full"}}' }
      probe.post(client, "/fixture/script", { path = "/world/singleplayer", replies = { failing } })
    end)
    test("failing", function() client:status() end)
  ]]):format(IN_WORLD)
    local run = support.run(support.project { client = { world = true }, game = game }, source)
    run:gives(3, "could not open its world", "disk full")
    assert_eq(harness.verdicts(run.results.tests), { "pass", "error" })
  end
)

support.slow_test("the question is also handed on when a scenario opens a world itself", function()
  local source = [[
    assert_eq(client:screen().name, "TitleScreen")
    probe.post(client, "/world/singleplayer?name=w")
    wait_until(function() return client:status().inWorld end)
    probe.post(client, "/world/leave")
    probe.post(client, "/world/singleplayer?name=w&reuse=true")
  ]]
  local run = support.run(support.project {}, source):gives(0)
  assert_eq(#run:events("question"), 1)
end)

test("without Xvfb, or without its OpenGL, no client is launched", function()
  local folder = support.project { client = { javaExe = support.JAVA } }
  files.make_folders(folder .. "/bin")
  assert(os.execute(("ln -s /bin/sh '%s/bin/sh'"):format(folder)))
  support
    .run(folder, IN_WORLD, { DISPLAY = "", WAYLAND_DISPLAY = "", PATH = folder .. "/bin" })
    :gives(3, "Xvfb, which makes a virtual one, is not in PATH", "install it")

  -- Like the real one when Mesa is missing: it starts, and says nothing about it.
  files.write(folder .. "/bin/Xvfb", "#!/bin/sh\necho 4711\nread -r line\n")
  assert(os.execute(("chmod +x '%s/bin/Xvfb'"):format(folder)))
  local run =
    support.run(folder, IN_WORLD, { DISPLAY = "", WAYLAND_DISPLAY = "", PATH = folder .. "/bin" })
  run:gives(3, "the virtual display has no OpenGL")
  assert_eq(#run:events("spawn"), 1)
  support.assert_nothing_left(run)
end)

test("the buttons of a dialog are the bot's widgets", function()
  local source = [[
    local screen = client:screen()
    assert_eq(screen:widgets(), {})
    spawn(function()
      server:command([=[dialog show Tester {type:"minecraft:confirmation",title:"Sure?",]=]
        .. [=[yes:{label:"Yes",action:{type:"run_command",command:"say agreed"}},no:{label:"No"}}]=])
    end)
    screen:wait "No"
    assert_eq({ screen.name, screen.title }, { "DialogScreen", "Sure?" })
    wait_until(function()
      local _, failure = pcall(screen.click, screen, { label = "Maybe", timeout = 0.2 })
      assert_contains(tostring(failure), 'Button "Yes", Button "No"')
    end)
    screen:click { label = "Yes" }
    server:wait_log("agreed")
    assert_eq(screen.name, nil)
    client:command("shop")
    client:wait_window()
    screen:widgets()
  ]]
  harness.lua(source, "--instance=sandbox"):gives(3, "knows no widgets of ContainerScreen")
end)
