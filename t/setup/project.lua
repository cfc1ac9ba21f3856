-- mcrun init, instance and the editor's types.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"

local SANDBOX = harness.ROOT .. "/build/share/sandbox"
local VANILLA = jars.zip {
  ["META-INF/MANIFEST.MF"] = "Main-Class: net.minecraft.bundler.Main\n",
  ["version.json"] = { id = "1.21.4", java_version = 21 },
}

local function mcrun(folder, ...)
  local quick_start = { JAVA_TOOL_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC" }
  return harness.run { folder = folder, env = quick_start, ... }
end

local function read_json(folder, name)
  return json.decode(harness.read(folder .. "/" .. name))
end

harness.soak_test(
  "two commands lead to a green run, through the agent and through the console",
  function()
    local folder = harness.folder()
    mcrun(folder, "init", "--dir", SANDBOX):gives(
      0,
      "found minestom 26.2",
      "Next: mcrun scenarios/first.lua"
    )
    mcrun(folder, "instance", "add", "plain", "--dir", SANDBOX, "--driver=console"):gives(0)
    mcrun(folder, "doctor"):gives(0, "plain: minestom 26.2", "nothing found")
    local other = mcrun(harness.folder { ["server.jar"] = VANILLA }, "init", "--dir=.")
    files.write(folder .. "/scenarios/vanilla.lua", other:file("scenarios/first.lua"))
    local run = mcrun(folder, "scenarios", "--instance=minestom,plain")
    run:gives(0, "minestom: 2 passed, 0 failed\nplain: 2 passed, 0 failed")
    assert_eq(
      { run.results.tests[1].instance, run.results.tests[3].instance },
      { "minestom", "plain" }
    )
    assert_contains(run:file("out/junit.xml"), 'name="scenarios/first.lua [plain]"')
    assert_contains(run:file("out/summary.md"), "| plain | 2 passed, 0 failed |")
  end
)

test("init writes relative paths, and overwrites nothing", function()
  local top = harness.folder {
    ["服务 器/server.jar"] = VANILLA,
    ["mod/.luarc.json"] = "{}",
    ["mod/scenarios/first.lua"] = "mine",
  }
  local folder = top .. "/mod"
  mcrun(
    folder,
    "init",
    "--dir",
    top .. "/服务 器/",
    "--mod=build/libs/*.jar",
    "--build=./gradlew build"
  ):gives(0, "kept  scenarios/first.lua", 'add ".mcrun"', "EULA")
  local written = {
    loader = "vanilla",
    gameVersion = "1.21.4",
    dir = "../服务 器",
    args = { "-jar", "server.jar", "nogui" },
    javaVersion = 21,
    build = "./gradlew build",
    mods = { "build/libs/*.jar" },
  }
  assert_eq(read_json(folder, "instances/vanilla.json"), written)
  assert_eq(read_json(folder, "mcrun.json"), { instance = "vanilla" })
  assert_eq(files.list(top .. "/服务 器"), { "server.jar" })

  mcrun(folder, "init", "--dir=../服务 器", "--java=25"):gives(
    0,
    "kept  instances/vanilla.json",
    "it differs"
  )
  os.remove(folder .. "/.mcrun/types.lua")
  mcrun(folder, "init"):gives(0, "wrote .mcrun/types.lua")
  assert_eq(read_json(folder, "instances/vanilla.json"), written)
  assert_eq(
    harness.read(folder .. "/scenarios/first.lua") .. harness.read(folder .. "/.luarc.json"),
    "mine{}"
  )
end)

test("no bot is planned where it may be turned away", function()
  local folder = harness.folder {
    ["run/libraries/net/neoforged/neoforge/21.1.77/unix_args.txt"] = "",
    ["run/mods/a.jar"] = "",
  }
  mcrun(folder, "init", "--dir=run"):gives(0, "mods can turn away the bot")
  assert_eq(read_json(folder, "instances/neoforge.json").client, { mode = "none" })
  mcrun(folder, "instance", "add", "b", "--dir=run", "--client=bot"):gives(0)
  assert_eq(read_json(folder, "instances/b.json").client, { mode = "bot" })
end)

test("init says what to pass, and then writes nothing", function()
  local folder = harness.folder {
    ["run/server.jar"] = VANILLA,
    ["two/a.jar"] = VANILLA,
    ["two/b.jar"] = VANILLA,
  }
  for message, words in pairs {
    ["mcrun init --dir run"] = {},
    ["a.jar (vanilla), b.jar (vanilla)\nchoose one with --jar"] = { "--dir=two" },
    ["holds no server that mcrun knows"] = { "--dir=." },
    ["there is no folder"] = { "--dir=nowhere" },
    ["cannot name an instance"] = { "../up", "--dir=run" },
    ["both --client-root and --client-version"] = { "--dir=run", "--client=standalone" },
    ["a player's name"] = { "--dir=run", "--username=a b" },
    ["needs a real client"] = { "--side=client" },
  } do
    mcrun(folder, "init", table.unpack(words)):gives(2, message)
  end
  assert_eq(files.list(folder), { ".stderr", "run", "two" })
end)

test("on a terminal, init asks", function()
  local folder = harness.folder {
    ["run/server.jar"] = VANILLA,
    ["t o/a.jar"] = VANILLA,
    ["t o/b.jar"] = VANILLA,
  }
  local terminal =
    spawn { "script", "-qec", ("'%s' init"):format(harness.BINARY), "/dev/null", cwd = folder }
  for _, turn in ipairs {
    { [=[folder \[run\]]=], "wrong" },
    { "no folder wrong", "'t o' " },
    { "one to start", "b.jar" },
  } do
    terminal:expect(turn[1], { timeout = 60 })
    terminal:send(turn[2])
  end
  assert_eq(terminal:wait(), 0)
  assert_contains(
    read_json(folder, "instances/vanilla.json"),
    { dir = "t o", args = { "-jar", "b.jar", "nogui" } }
  )
end)

test("instances are added from anywhere in the project, listed and removed", function()
  local folder = harness.folder {
    ["mcrun.json"] = { instance = "a" },
    ["sub/game/server.jar"] = VANILLA,
    ["sub/game/odd.jar"] = "",
    ["instances/broken.json"] = "{ dri: 1 }",
  }
  local function add(...)
    return mcrun(folder .. "/sub", "instance", "add", "--dir=game", ...)
  end
  add("a", "--java=jdk/bin/java", "--client-root=../launcher", "--client-version=1.21"):gives(0)
  assert_contains(read_json(folder, "instances/a.json"), {
    dir = "sub/game",
    javaExe = "sub/jdk/bin/java",
    client = { root = "launcher", version = "1.21" },
  })
  add("a"):gives(2, "exists")
  add("b", "--jar=odd.jar", "--loader=paper"):gives(0, "paper in sub/game")

  local listed =
    json.decode(mcrun(folder, "instance", "list", "--format=json"):gives(0).stdout).instances
  assert_contains(listed[1], { name = "a", loader = "vanilla", valid = true })
  assert_contains(listed[3].reason, "unknown key 'dri'")

  mcrun(folder, "instance", "remove", "../mcrun"):gives(2, "no instance")
  mcrun(folder, "instance", "remove", "sandbox"):gives(2, "no instance")
  mcrun(folder, "instance", "lsit"):gives(2, "did you mean 'list'")
  mcrun(folder, "instance", "remove", "a"):gives(0, "mcrun.json still names it")
  assert_eq(files.list(folder .. "/instances"), { "b.json", "broken.json" })
  assert(harness.exists(folder .. "/sub/game/server.jar"))
end)

test("the editor's types hold every global and every method", function()
  local folder = harness.folder { ["run/server.jar"] = VANILLA }
  local types = mcrun(folder, "init", "--dir=run"):gives(0):file(".mcrun/types.lua")
  local declared = {}
  assert(load(types, "types", "t", declared))()
  for _, name in ipairs { "test", "wait_until", "assert_no_exceptions", "bot", "expect", "params" } do
    assert(declared[name], name)
  end
  for name in pairs(getmetatable(client)) do
    assert(
      name:find("^__") or name == "new" or types:find("function Player%a*:" .. name .. "%("),
      name
    )
  end
  assert_contains(
    types,
    "---@param line string\n---@return string output\nfunction Server:command(line) end"
  )
end)

if harness.IS_SOAK then
  test("lua-language-server accepts the examples, and flags wrong calls", function()
    local checker = harness.ROOT .. "/build/tools/conda/bin/lua-language-server"
    if not harness.exists(checker) then
      skip("'make lint' installs lua-language-server")
    end
    local folder = harness.folder {
      ["run/server.jar"] = VANILLA,
      ["scenarios/portal.lua"] = harness.read(harness.ROOT .. "/scenarios/portal.lua"),
      ["scenarios/wrong.lua"] = "server:command(5)\nclient:wlak_to(1, 2, 3)\nbot():position().w:len()\nsleep()",
    }
    mcrun(folder, "init", "--dir=run"):gives(0)
    local own = harness.folder()
    local check = spawn {
      checker,
      "--check=.",
      "--check_format=pretty",
      "--logpath=" .. own,
      "--metapath=" .. own,
      cwd = folder,
    }
    check:wait()
    for _, place in ipairs {
      "wrong.lua:1:",
      "wrong.lua:2:",
      "wrong.lua:3:",
      "wrong.lua:4:",
      "4 problems",
    } do
      assert_contains(check:output(), place)
    end
  end)
end
