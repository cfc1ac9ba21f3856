-- Projects whose client is the stand-in for Mojang's, installed as a launcher would install it.
local Game = require "_game"
local files = require "mcrun.core.files"
local harness = require "../_harness"

local client = { JAR = harness.ROOT .. "/build/t/game-client.jar" }
client.OLDER_JAR = harness.ROOT .. "/build/t/game-client-26.1.jar"

local LAUNCHER = harness.ROOT .. "/build/t/game-launcher.jar"
local MAIN = "net.minecraft.client.main.Main"
local OPTIONS = { "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dmcrun.probe.audit=true" }

client.VERSION_JAR = "launcher/versions/26.3/26.3.jar"

---The launcher keeps the game from the class path. The second jar leads to the libraries.
local function version(java, loaders)
  local jars = "${library_directory}/../versions/26.3/26.3.jar," .. Game.JAR
  return {
    id = "26.3",
    mainClass = "launcher.Launcher",
    javaVersion = { majorVersion = java or 25 },
    libraries = { { name = "test:launcher:1" } },
    arguments = {
      jvm = { "-Dloaders=" .. (loaders or ""), "-cp", "${classpath}" },
      game = { jars, MAIN, "--username", "${auth_player_name}", "--gameDir", "${game_directory}" },
    },
  }
end

---Takes `world`, `backup`, `java`, `loaders`, `files`, `jar`, `joins`, and `without`, the
---members that it lacks.
function client.project(options)
  local settings = { root = "launcher", version = "26.3", jvmArgs = OPTIONS, javaExe = Game.JAVA }
  settings.world, settings.backup, settings.virtualDisplay = options.world, options.backup, false
  settings.startTimeoutSec = 60
  local contents = options.files or {}
  contents["instances/game.json"] = { loader = "vanilla", side = "client", client = settings }
  if options.joins then
    local instance =
      { dir = "server", loader = "vanilla", gameVersion = "26.2", args = Game.args() }
    instance.client = settings
    contents["instances/game.json"], contents["server/eula.txt"] = instance, "eula=true"
  end
  contents["launcher/versions/26.3/26.3.json"] = version(options.java, options.loaders)
  contents["launcher/libraries/test/launcher/1/launcher-1.jar"] = files.read(LAUNCHER)
  contents[client.VERSION_JAR] = files.read(options.jar or client.JAR)
  local folder = harness.folder(contents)
  if options.without then
    local copy = files.join(folder, client.VERSION_JAR)
    local process =
      spawn { Game.JAVA, "-jar", LAUNCHER, "--without", options.without, client.JAR, copy }
    assert_eq(process:wait(), 0, process:output())
  end
  return folder
end

---Its wrapper has a JVM of its own that is no game and outlives the start, as Gradle has.
function client.gradle_project(properties)
  local wrapper = ([[#!/bin/sh
'%s' Daemon.java &
until [ -e started ]; do sleep 0.05; done
exec '%s' -Dloaders=net.fabricmc -jar '%s' '%s,%s' %s --username Dev --gameDir run
]]):format(Game.JAVA, Game.JAVA, LAUNCHER, client.JAR, Game.JAR, MAIN)
  local settings = { project = ".", virtualDisplay = false }
  return harness.folder {
    ["instances/game.json"] = { loader = "fabric", side = "client", client = settings },
    ["gradlew"] = wrapper,
    ["gradle.properties"] = properties,
    ["Daemon.java"] = [[void main() throws Exception {
      new java.io.File("started").createNewFile();
      Thread.sleep(600_000);
    }]],
  }
end

---The stand-in opens no window, so the display need not exist.
function client.mcrun(folder, ...)
  local env = { DISPLAY = ":4711", MCRUN_CACHE = folder .. "/cache" }
  return harness.start({ folder = folder, env = env, ... }):finish()
end

function client.run(folder, source, ...)
  files.write(folder .. "/s.lua", source)
  return client.mcrun(folder, "s.lua", ...)
end

return client
