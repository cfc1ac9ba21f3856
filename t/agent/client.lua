-- The agent inside the stand-in for Mojang's client, which mcrun starts as it would the real one.
local client = require "_client"
local files = require "mcrun.core.files"
local harness = require "../_harness"

local STATUS = "assert_eq(client:status().screen, 'TitleScreen')"

local function play_singleplayer(jar, version)
  local folder = client.project { world = true, loaders = "net.fabricmc", jar = jar }
  local source = files.read(harness.ROOT .. "/t/agent/_singleplayer.lua")
  local run = client.run(folder, source, "--set=version=" .. version):gives(0)
  assert_not_contains(run.output, "cannot op")
end

test("a singleplayer world is played through both of its sides", function()
  play_singleplayer(client.JAR, "26.3")
end)

harness.soak_test("and the same with the names of 26.1", function()
  assert_contains(
    client.mcrun(client.project { jar = client.OLDER_JAR }, "doctor").output,
    "nothing found"
  )
  play_singleplayer(client.OLDER_JAR, "26.1")
end)

for loader, packages in pairs {
  forge = "net.minecraftforge",
  neoforge = "net.neoforged",
  quilt = "org.quiltmc net.fabricmc",
} do
  harness.soak_test("conform finds no fault under " .. loader, function()
    local folder = client.project { world = true, loaders = packages }
    client.run(folder, ("assert_eq(client:status().loader, %q)"):format(loader)):gives(0)
    client.mcrun(folder, "conform"):gives(0)
  end)
end

harness.soak_test("it joins the instance's server, and is back there after leaving", function()
  local source = [[
    test("leaves", function()
      assert_eq({ client:status().inWorld, server:status().loader }, { true, "vanilla" })
      probe.post(client, "/world/leave")
      wait_until(function() assert_eq(client:screen().name, "TitleScreen") end)
    end)
    test("is back", function() assert_eq(client:status().inWorld, true) end)
  ]]
  client.run(client.project { joins = true }, source):gives(0, "2 passed")
end)

test("a name that the game lacks is named, and turns off its route alone", function()
  local folder = client.project { without = "KeyboardHandler.charTyped,NativeImage.writeToFile" }
  local doctor = client.mcrun(folder, "doctor").output
  assert_contains(doctor, "these routes are off: /input/text, /screenshot\n")
  assert_contains(doctor, "KeyboardHandler.charTyped(long, CharacterEvent)")
  local source = [[
    test("the others", function()
      assert_not_contains(client:status().routes, "/input/text")
      client:press("a")
      assert_raises(function() client:entities() end, "not in a world")
      assert_raises(function() client:inventory() end, "not in a world")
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

harness.soak_test("the mod's list of a chest's slots is not taken for the inventory", function()
  local mod = harness.stand_in("client")
  local body = '{"ok":true,"data":{"menu":"ChestMenu","slots":[]}}'
  local script = { path = "/player/inventory", replies = { { status = 200, body = body } } }
  probe.post(mod.url, "/fixture/script", script)
  harness.lua("assert_eq(#client:inventory(), 0)", mod.attach):gives(3, "only the open ChestMenu")
end)

harness.soak_test("a client's jars are pinned", function()
  local jar = require("../mods/_jars").fabric("lamps")
  local folder = client.project { files = { ["launcher/mods/lamps.jar"] = jar } }
  local sha256 = require("mcrun.core.digest").of_text(jar)
  local pinned = client.run(folder, STATUS):gives(0).results.jars
  assert_eq(pinned, { { role = "installed", name = "lamps.jar", sha256 = sha256 } })
end)
