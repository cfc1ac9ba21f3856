-- The agent inside the stand-in for Mojang's client, which mcrun starts as it would the real one.
local client = require "_client"
local files = require "mcrun.core.files"
local harness = require "../_harness"

local STATUS = "assert_eq(client:status().screen, 'TitleScreen')"

test("a singleplayer world is played through both of its sides", function()
  local folder = client.project { world = true, loaders = "net.fabricmc" }
  local run = client.run(folder, files.read(harness.ROOT .. "/t/agent/_singleplayer.lua")):gives(0)
  assert_not_contains(run.output, "cannot op")
end)

test("a name that the game lacks is named, and turns off its route alone", function()
  local folder = client.project { without = "KeyboardHandler.charTyped" }
  local doctor = client.mcrun(folder, "doctor").output
  assert_contains(doctor, "these routes are off: /input/text\n")
  assert_contains(doctor, "KeyboardHandler.charTyped(long, CharacterEvent)")
  local source = [[
    test("the others", function()
      assert_not_contains(client:status().routes, "/input/text")
      client:press("a")
      assert_eq(client:screen().key, "narrator.screen.title")
    end)
    test("that one", function() client:type("a") end)
  ]]
  client.run(folder, source):gives(3, "PASS the others", "UNSUPPORTED that one", "charTyped")
end)

test("an agent that cannot attach ends the run at once, and names the mod", function()
  local run = client.run(client.project { without = "Minecraft.getFps" }, STATUS)
  run:gives(3, "mcrun's agent cannot attach", "mcdev_probe", "this game lacks", "Minecraft.getFps")
end)

test("an older game without the mod is told why it needs that", function()
  local why = "mcrun's agent needs Minecraft 26.1 or later"
  client.run(client.project { java = 21 }, STATUS):gives(3, why, "use the bot")
  client
    .run(client.gradle_project("minecraft_version = 1.21.4\r\n"), STATUS)
    :gives(3, why, "1.21.4")
end)

harness.soak_test("conform finds no fault in either side", function()
  client.mcrun(client.project { world = true }, "conform"):gives(0)
end)

harness.soak_test("a death that nobody expects fails its test", function()
  local source = [[
    probe.post(server, "/action/command", { cmd = "kill mcdev" })
    client:wait_chat("never")
  ]]
  client.run(client.project { world = true }, source):gives(1, "mcdev died: mcdev was killed")
end)

harness.soak_test("the question of a backup is answered by its key", function()
  local saves = { ["launcher/saves/Mine/level.dat"] = "" }
  local source = [[assert_contains(probe.get(client, "/log/tail").text, " with backup")]]
  client.run(client.project { world = "Mine", backup = "do", files = saves }, source):gives(0)
end)

harness.soak_test("under Gradle the agent leaves its port to the game", function()
  local run = client.run(client.gradle_project("minecraft_version=26.3"), STATUS):gives(0)
  assert_not_contains(run:file("out/timeline.jsonl"), "MCRUN_PROBE_TOKEN")
end)
