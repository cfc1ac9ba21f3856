-- What a server finds in its disposable copy, and what stays as it was.
local files = require "mcrun.core.files"
local jars = require "../mods/_jars"
local properties = require "mcrun.core.properties"
local support = require "_support"

local LIST = "find . ! -type d | sort"

local function properties_seen(project, ...)
  project:write("seen", project:printed(...))
  return properties.read(project.folder .. "/seen")
end

test("the settings suit a test, and the user's others stay", function()
  local project = support.scripted(
    "cat server.properties",
    { properties = { pvp = false, motd = "门 a=b" } },
    {
      ["game/server.properties"] = "\u{FEFF}difficulty=hard\r\nonline-mode=true\r\nserver-ip=0.0.0.0\r\n"
        .. "level-name=survival\r\nwhite-list=true\r\nenable-rcon=true\r\nlast=\\",
    }
  )
  local seen = properties_seen(project)
  assert_contains(seen, {
    difficulty = "hard",
    pvp = "false",
    motd = "门 a=b",
    ["online-mode"] = "false",
    ["server-ip"] = "127.0.0.1",
    ["enable-rcon"] = "false",
    ["white-list"] = "false",
    ["level-name"] = "survival",
    ["level-type"] = "flat",
    ["pause-when-empty-seconds"] = "0",
  })
  assert_eq(#json.decode(seen["generator-settings"]).layers, 3)
  assert(seen["server-port"] ~= "25565")
end)

test("nothing can point the server at the network or out of its copy", function()
  local contents = { ["game/server.properties"] = "level-name=../../precious" }
  assert_eq(
    properties_seen(support.scripted("cat server.properties", {}, contents))["level-name"],
    "world"
  )
  for reason, instance in pairs {
    ["mcrun sets server-ip itself"] = { properties = { ["server-ip"] = "0.0.0.0" } },
    ["expected a path inside the game's folder"] = { files = { ["config/../../x"] = "s.lua" } },
  } do
    support.scripted("", instance):run({ "s.lua" }):gives(2, reason)
  end
end)

test("G11: no world, operator or jar of an earlier run can satisfy a check", function()
  local project = support.scripted(
    LIST .. "; echo x > ops.json; mkdir world; echo x > world/level.dat",
    {},
    {
      ["game/world/level.dat"] = "old",
      ["game/other/level.dat"] = "old",
      ["game/ops.json"] = "[]",
      ["game/logs/latest.log"] = "old",
      ["game/config/a.toml"] = "a",
      ["a.jar"] = jars.fabric("a"),
    }
  )
  local before = support.snapshot(project.folder .. "/game")
  local function found(...)
    return (
      project
        :printed(...)
        :gsub("%./%.?[%a.]*cache\n", "")
        :gsub("%./%.%a+\n", "")
        :gsub("%./libraries\n", "")
        :gsub("%./versions\n", "")
    )
  end
  assert_eq(
    found("--mod=a.jar"),
    "./config/a.toml\n./mods/a.jar\n./server.jar\n./server.properties\n"
  )
  assert_eq(found(), "./config/a.toml\n./server.jar\n./server.properties\n")
  assert_eq(support.snapshot(project.folder .. "/game"), before)
  assert_eq(files.list(project.temporary), {})
end)

test("a world without a level.dat is not carried over either", function()
  local project = support.scripted(LIST, {}, { ["game/world/region/r.0.0.mca"] = "old" })
  assert_not_contains(project:printed(), "r.0.0.mca")
end)

test("a named save is copied, with its other dimensions and without its lock", function()
  local project = support.scripted(
    LIST .. "; cat server.properties; echo new > world/level.dat",
    {},
    {
      ["game/城堡/level.dat"] = "castle",
      ["game/城堡/session.lock"] = "",
      ["game/城堡_nether/level.dat"] = "nether",
      ["game/notes/readme"] = "",
    }
  )
  local printed = project:printed("--save=城堡")
  assert_contains(printed, "./world/level.dat\n./world_nether/level.dat\n")
  assert_not_contains(printed, "level-type")
  assert_eq(project:read("game/城堡/level.dat"), "castle")
  project:run({ "s.lua", "--save=城" }):gives(2, "there is no save '城'")
  project:run({ "s.lua", "--save=notes" }):gives(3, "it has no level.dat")
end)

test("files and data packs are laid over the copy, never through a link", function()
  local instance = {
    files = { config = "test-config", ["lib/x.jar"] = "new.jar" },
    datapacks = "packs/*",
  }
  local project = support.scripted("cat config/* lib/x.jar; " .. LIST, instance, {
    ["game/config/a"] = "old a,",
    ["game/config/b"] = "old b,",
    ["game/lib/x.jar"] = "old jar",
    ["test-config/a"] = "new a,",
    ["new.jar"] = "new jar",
    ["packs/one/pack.mcmeta"] = "{}",
    ["two/pack.mcmeta"] = "{}",
    ["elsewhere/one/pack.mcmeta"] = "{}",
  })
  local printed = project:printed("--datapack=two")
  assert_contains(printed, "new a,old b,new jar")
  assert_contains(printed, "./world/datapacks/one/pack.mcmeta\n./world/datapacks/two/pack.mcmeta")
  assert_eq(project:read("game/lib/x.jar"), "old jar")
  project:run({ "s.lua", "--datapack=game" }):gives(2, "it has no pack.mcmeta")
  project:run({ "s.lua", "--datapack=absent" }):gives(2, "there is no data pack absent")
  project:run({ "s.lua", "--datapack=elsewhere/one" }):gives(2, "have the same name")
end)

test("a loader's cache lasts between runs, outside the user's folder", function()
  local script =
    "cat .fabric/*; echo remapped > .fabric/game.jar; echo unpacked >> libraries/x; cat libraries/x"
  local project = support.scripted(script, {}, { ["game/.fabric/game.jar"] = "the user's\n" })
  local before = support.snapshot(project.folder .. "/game")
  assert_eq(project:printed(), "the user's\nunpacked\n")
  assert_eq(project:printed(), "remapped\nunpacked\nunpacked\n")
  assert_eq(support.snapshot(project.folder .. "/game"), before)
end)

test("Bukkit's throttle and proxy forwarding are off in the copy", function()
  local project = support.scripted(
    "cat bukkit.yml spigot.yml config/paper-global.yml",
    { loader = "paper" },
    {
      ["game/bukkit.yml"] = "settings:\r\n  connection-throttle: 4000\r\n",
      ["game/spigot.yml"] = "settings:\n  bungeecord: true\n",
      ["game/config/paper-global.yml"] = "proxies:\n  velocity:\n    enabled: true\n",
    }
  )
  assert_match(project:printed(), [[(?s)throttle: -1\r\n.*bungeecord: false.*enabled: false]])
end)

test("the EULA is never accepted for the user", function()
  local project = support.scripted(
    "cat eula.txt; " .. LIST,
    {},
    { ["game/eula.txt"] = "eula=false\n" }
  )
  assert_contains(project:printed(), "eula=false\n")
  assert_not_contains(support.scripted(LIST, {}):printed(), "eula")
end)

test("a folder that cannot be copied names the file, and leaves nothing", function()
  local project = support.scripted("", {}, { ["game/loop/file"] = "" })
  assert(files.link(project.folder .. "/game/loop", project.folder .. "/game/loop/again"))
  project:run({ "s.lua" }):gives(3, "/game/loop/again/again")
  assert_eq(files.list(project.temporary), {})
end)

test("a config from `files` outranks the save's own", function()
  local instance = { save = "old", files = { ["castle/serverconfig/a.toml"] = "a.toml" } }
  local project = support.scripted("cat castle/serverconfig/*", instance, {
    ["game/server.properties"] = "level-name=castle",
    ["game/old/level.dat"] = "",
    ["game/old/serverconfig/a.toml"] = "the save's",
    ["a.toml"] = "under test",
  })
  assert_contains(project:printed(), "under test")
end)

test("`files` leave nothing in the cache for a later run", function()
  local instance = { files = { ["libraries/patch.jar"] = "patch.jar" } }
  local project = support.scripted("ls libraries/; echo .", instance, { ["patch.jar"] = "" })
  assert_contains(project:printed(), "patch.jar")
  instance.files = nil
  project:write("instances/i.json", instance)
  assert_not_contains(project:printed(), "patch.jar")
end)

test("Bukkit's pending updates cannot replace a plugin", function()
  local project = support.scripted(
    LIST,
    { loader = "paper" },
    { ["game/plugins/update/a.jar"] = "" }
  )
  assert_not_contains(project:printed(), "a.jar")
end)

test("a jar outside the folder is found from the copy", function()
  local instance = { args = { "-jar", "../build/server.jar" } }
  local script = 'for last; do :; done; cat "$last"'
  local project = support.scripted(script, instance, { ["build/server.jar"] = "built" })
  assert_contains(project:printed(), "built")
end)

test("a loader or a version that is not the server's is refused", function()
  local vanilla = jars.zip {
    ["META-INF/MANIFEST.MF"] = "Main-Class: net.minecraft.bundler.Main\n",
    ["version.json"] = { id = "1.21.4" },
  }
  local function project(instance)
    return support.scripted("echo started", instance, { ["game/server.jar"] = vanilla })
  end
  project({ loader = "fabric" })
    :run({ "s.lua" })
    :gives(2, "loader is fabric, but server.jar is vanilla")
  project({ loader = "vanilla", gameVersion = "1.20.1" })
    :run({ "s.lua" })
    :gives(2, "gameVersion is 1.20.1, but server.jar is 1.21.4")
  assert_contains(project({ loader = "vanilla", gameVersion = "1.21.4" }):printed(), "started")
end)
