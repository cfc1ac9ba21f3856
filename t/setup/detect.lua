-- Server folders as the loaders' installers leave them, and the Java that each gets.
local detect = require "mcrun.game.detect"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local java = require "mcrun.game.java"
local platform = require "mcrun.core.platform"

---Manifests have CRLF, and fold their lines at 72 bytes.
local function jar(main_class, entries, class_path)
  local folded = ("Class-Path: " .. (class_path or "")):gsub(("."):rep(70), "%0\r\n ")
  entries = entries or {}
  entries["META-INF/MANIFEST.MF"] = ("Main-Class: %s\r\n%s\r\n\r\n"):format(main_class, folded)
  return jars.zip(entries)
end

local function vanilla(version, java_version)
  local facts = { id = version, java_version = java_version }
  return jar("net.minecraft.bundler.Main", { ["version.json"] = facts })
end

local function paperclip(main_class, name, version)
  return jar(main_class, {
    ["META-INF/patches.list"] = "",
    ["META-INF/versions.list"] = ("ab12\t%s\t%s/%s-%s.jar"):format(version, version, name, version),
  })
end

local FABRIC = "net.fabricmc.loader.impl.launch.server.FabricServerLauncher"
local NEOFORGE, FORGE = "libraries/net/neoforged/neoforge/", "libraries/net/minecraftforge/forge/"

local OURS = platform.FORGE_ARGUMENTS
local THEIRS = platform.is_windows and "unix_args.txt" or "win_args.txt"

local LAYOUTS = {
  {
    "vanilla 26.2 25 -jar 我的 Server.JAR nogui",
    { ["我的 Server.JAR"] = vanilla("26.2", 25) },
  },
  { "vanilla 24w14a 21 -jar server.jar nogui", { ["server.jar"] = vanilla("24w14a", 21) } },
  {
    "vanilla 1.8.9 8 -jar minecraft_server.1.8.9.jar nogui",
    { ["minecraft_server.1.8.9.jar"] = jar("net.minecraft.server.MinecraftServer") },
  },
  {
    "fabric 1.20.1 17 -jar fabric-server-launch.jar nogui",
    {
      ["fabric-server-launch.jar"] = jar(
        FABRIC,
        nil,
        "libraries/org/ow2/asm/asm/9.6/asm-9.6.jar libraries/net/fabricmc/intermediary/1.20.1/intermediary-1.20.1.jar"
      ),
      ["fabric-installer-1.0.1.jar"] = jar("net.fabricmc.installer.Main"),
    },
  },
  {
    "fabric 26.2 25 -jar fabric-server-launch.jar nogui",
    { ["fabric-server-launch.jar"] = jar(FABRIC), ["server.jar"] = vanilla("26.2", 25) },
  },
  {
    "fabric 1.21.4 21 -jar server.jar nogui",
    {
      ["server.jar"] = jar(
        "net.fabricmc.installer.ServerLauncher",
        { ["install.properties"] = "fabric-loader-version=0.16.9\ngame-version=1.21.4" }
      ),
    },
  },
  {
    "quilt 1.20.4 17 -jar quilt-server-launch.jar nogui",
    {
      ["quilt-server-launch.jar"] = jar(
        "org.quiltmc.loader.impl.launch.server.QuiltServerLauncher"
      ),
      ["server.jar"] = vanilla("1.20.4", 17),
    },
  },
  {
    "forge 1.7.10 8 -jar forge-1.7.10-10.13.4.1614-universal.jar nogui",
    {
      ["forge-1.7.10-10.13.4.1614-universal.jar"] = jar(
        "cpw.mods.fml.relauncher.ServerLaunchWrapper",
        { ["version.json"] = { id = "1.7.10-Forge10.13.4.1614", inheritsFrom = "1.7.10" } }
      ),
      ["minecraft_server.1.7.10.jar"] = jar("net.minecraft.server.MinecraftServer"),
    },
  },
  {
    "forge 1.16.5 8 -jar forge-1.16.5-36.2.39.jar nogui",
    { ["forge-1.16.5-36.2.39.jar"] = jar("net.minecraftforge.server.ServerMain") },
  },
  {
    "forge 1.21 21 @user_jvm_args.txt @" .. FORGE .. "1.21-51.0.33/" .. OURS .. " nogui",
    {
      [FORGE .. "1.21-51.0.33/" .. OURS] = "-jar forge-1.21-51.0.33-shim.jar",
      [FORGE .. "1.21-51.0.33/" .. THEIRS] = "",
      ["forge-1.21-51.0.33-shim.jar"] = jar("net.minecraftforge.bootstrap.shim.Main"),
      ["user_jvm_args.txt"] = "# -Xmx4G",
    },
  },
  {
    "neoforge 1.21.1 21 @" .. NEOFORGE .. "21.1.77/" .. OURS .. " nogui",
    {
      [NEOFORGE .. "21.1.7/" .. OURS] = "--fml.mcVersion 1.21.1",
      [NEOFORGE .. "21.1.77/" .. OURS] = "--fml.mcVersion 1.21.1\r\n",
      ["run.bat"] = "java @" .. NEOFORGE .. "21.1.77/win_args.txt %*",
    },
  },
  {
    "neoforge 26.3 25 @" .. NEOFORGE .. "26.3.0.88/" .. OURS .. " nogui",
    { [NEOFORGE .. "26.3.0.88/" .. OURS] = "" },
  },
  {
    "paper 1.20.6 21 -jar server.jar nogui",
    { ["server.jar"] = paperclip("io.papermc.paperclip.Main", "paper", "1.20.6") },
  },
  {
    "paper 1.21.4 21 -jar leaf.jar nogui",
    { ["leaf.jar"] = paperclip("cn.dreeam.leaper.Main", "leaf", "1.21.4") },
  },
  {
    "paper 1.17.1 16 -jar paper.jar nogui",
    {
      ["paper.jar"] = jar(
        "io.papermc.paperclip.Main",
        { ["patch.properties"] = "version=1.17.1\n" }
      ),
    },
  },
  {
    "folia 1.21.4 21 -jar server.jar nogui",
    { ["server.jar"] = paperclip("io.papermc.paperclip.Main", "folia", "1.21.4") },
  },
}

local function describe(found, why)
  assert(found, why)
  local versions = ("%s %s %s "):format(found.loader, found.gameVersion, found.javaVersion)
  return versions .. table.concat(found.args, " ")
end

test("each loader's layout", function()
  for _, layout in ipairs(LAYOUTS) do
    assert_eq(describe(detect.server(harness.folder(layout[2]))), layout[1])
  end
  local sandbox = harness.ROOT .. "/build/share/sandbox"
  assert_eq(describe(detect.server(sandbox)), "minestom 26.2 25 -jar sandbox.jar")
end)

test("several servers are named, and one can be chosen", function()
  local folder = harness.folder {
    ["a.jar"] = paperclip("io.papermc.paperclip.Main", "paper", "1.21.4"),
    ["b.jar"] = jar(FABRIC),
    ["server.jar"] = vanilla("1.21.1", 21),
  }
  assert_contains(
    select(2, detect.server(folder)),
    "several servers: a.jar (paper), b.jar (fabric)"
  )
  assert_eq(detect.server(folder, { loader = "vanilla" }).file, "server.jar")
  assert_eq(detect.server(folder, { file = "b.jar" }).gameVersion, "1.21.1")
  assert_contains(
    select(2, detect.server(folder, { loader = "forge" })),
    "no forge server; it holds"
  )
end)

test("what lies there in a server's place is named", function()
  local found, why = detect.server(harness.folder {
    ["forge-installer.jar"] = jar("net.minecraftforge.installer.SimpleInstaller"),
    ["server.jar"] = "<html>404</html>",
    [FORGE .. "1.20.1-47.3.0/" .. THEIRS] = "",
    ["run.bat"] = "java @" .. FORGE .. "1.20.1-47.3.0/" .. THEIRS,
  })
  assert_eq(found, nil)
  for _, hint in ipairs { "is an installer", "server.jar cannot be read", OURS .. " is missing" } do
    assert_contains(why, hint)
  end
end)

test("whatever a jar says of itself, detection does not raise", function()
  math.randomseed(harness.SEED)
  local folder = harness.folder()
  for _ = 1, harness.ROUNDS // 10 do
    local awkward = harness.awkward_text
    local facts =
      { awkward(), "[]", "null", { id = 7, java_version = awkward() }, { id = awkward() } }
    require("mcrun.core.files").write(
      folder .. "/server.jar",
      jar("io.papermc.paperclip.Main", {
        ["version.json"] = facts[math.random(#facts)],
        ["META-INF/versions.list"] = awkward(),
        ["patch.properties"] = awkward(),
      }, awkward())
    )
    assert_eq(detect.server(folder).loader, "paper")
  end
end)

test("the range of Java", function()
  assert_eq({ java.range("forge", "1.12.2") }, { 8, 8 })
  assert_eq({ java.range("paper", "1.16.5") }, { 8, 16 })
  assert_eq({ java.range("forge", "1.20.4") }, { 17 })
  assert_eq({ java.range("fabric", "1.20.5") }, { 21 })
  assert_eq({ java.range("vanilla", "24w14a") }, {})
end)

test("JAVA_HOME is taken if it fits, and else the oldest that does", function()
  local contents = {
    ["s.lua"] = [[
      local find = require("mcrun.game.java").find
      assert_match(find(901), "jdk903/bin/java(.exe)?$")
      assert_match(find(901, 902), "jdk901/bin/java(.exe)?$")
      assert_match(find(904), "jdk904/bin/java(.exe)?$")
      assert_match(find(8, 8), "/bin/java(.exe)?$")
      find(906, 906)
    ]],
  }
  for _, version in ipairs { "1.8.0_402", "901", "902.0.1", "903", "904", "905" } do
    local home = ".jdks/jdk" .. version
    contents[home .. "/" .. java.PROGRAM] = ""
    contents[home .. "/release"] = ('JAVA_VERSION="%s"'):format(version)
  end
  local folder = harness.folder(contents)
  harness
    .run({
      "s.lua",
      folder = folder,
      env = { HOME = folder, USERPROFILE = folder, JAVA_HOME = folder .. "/.jdks/jdk903" },
    })
    :gives(3, "needs Java 906, but this machine has only 8, ", "904, 905")
end)
