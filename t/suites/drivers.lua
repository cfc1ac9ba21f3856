-- The same abilities through the console, and through the agent in the stand-in for Mojang's game.
local Game = require "../agent/_game"
local harness = require "../_harness"
local instances = require "mcrun.game.instance"
local nbt = require "_nbt"
local system = require "mcrun.host.system"

local WORLD = harness.ROOT .. "/t/suites/world.lua"

test("through the console, an arena works and the races find the shop's bug", function()
  local run = harness.run {
    WORLD,
    harness.ROOT .. "/scenarios/suites/shop.lua",
    "--driver=console",
    "--filter=structure|gone|sword",
    env = { SANDBOX_BUG = "dupe" },
  }
  assert_eq(harness.verdicts(run.results.tests), { "pass", "pass", "fail", "fail" }, run.output)
  assert_match(run.output, [[(?s)actual: +2\n.*actual: +2\n]])
end)

harness.soak_test("all else through the console", function()
  harness
    .run({ WORLD, harness.ROOT .. "/scenarios/suites/machine.lua", "--driver=console" })
    :gives(0)
end)

harness.soak_test("and through RCON, which has no log for a reload", function()
  local sandbox, port = instances.share_folder() .. "/sandbox/sandbox.jar", system.free_port()
  local stand_in = spawn {
    Game.JAVA,
    "-cp",
    ("%s:%s/build/t/rcon-standin.jar"):format(sandbox, harness.ROOT),
    "rcon.StandIn",
    cwd = harness.folder { ["server.properties"] = "server-port=" .. port },
    env = { RCON_PASSWORD = "open sesame", LC_ALL = "C.UTF-8" },
    ready = [[RCON running on (\S+)]],
  }
  stand_in:expect("Done", { timeout = 60 })
  local run = harness.run {
    WORLD,
    "s.lua",
    "--rcon=" .. stand_in.ready,
    "--set=rcon=1",
    "--address=127.0.0.1:" .. port,
    files = { ["s.lua"] = "server:reload()" },
    env = { MCRUN_RCON_PASSWORD = "open sesame" },
  }
  run:gives(3, "9 passed, 1 failed", "only a log shows")
end)

local ON_THE_STAND_IN = [[
  local function write(path, content)
    local file <close> = assert(io.open(path, "w"))
    file:write(content)
  end
  local corner

  test("an arena waits for its chunks", function()
    local room = arena { structure = "pen.nbt", size = { 40, 20, 40 } }
    corner = room.origin
    assert_eq(room:block(1, 0, 1).properties, { axis = "x" })
    assert_eq(room:entities()[1].type, "minecraft:pig")
    assert_eq(server:gamerule("disableRaids", true), false)
    assert_eq(server:gamerule("raids"), false)
    server:freeze()
    local began = server:game_time()
    server:ticks(4)
    assert_eq(server:game_time(), began + 4)
  end)

  test("and all is put back", function()
    assert_eq(server:block(corner.x, corner.y, corner.z).name, "minecraft:air")
    assert_eq({ server:gamerule("raids"), server:status().frozen }, { true, false })
  end)

  test("a reload sees the pack as it is now", function()
    server:reload()
    write("pack/data/a/function/b.mcfunction", params.body or "sya hello")
    if params.body then
      local began = now()
      server:reload()
      return assert(now() - began > 2.9)
    end
    assert_raises(function()
      server:reload()
    end, "Failed to load function b.mcfunction: Whilst parsing command on line 1")
    server:reload { ignore = { "b.mcfunction" } }
    os.remove("pack/pack.mcmeta")
    assert_raises(function()
      server:reload { ignore = { "b.mcfunction" } }
    end, "pack is not enabled any more")
  end)
]]

local function on_the_stand_in(options)
  local instance = { dir = "server", loader = "vanilla", gameVersion = "26.2", datapacks = "pack" }
  instance.client, instance.args = { mode = "none" }, Game.args()
  options.files = {
    ["game.json"] = instance,
    ["server/eula.txt"] = "eula=true",
    ["s.lua"] = ON_THE_STAND_IN,
    ["pen.nbt"] = nbt.file(nbt.pen()),
    ["pack/pack.mcmeta"] = "{}",
    ["pack/data/a/function/b.mcfunction"] = "say hello",
  }
  table.insert(options, "--instance=game.json")
  table.insert(options, "s.lua")
  return harness.run(options)
end

test("the agent in Mojang's game", function()
  on_the_stand_in({}):gives(0, "3 passed")
end)

harness.soak_test("a reload that outlasts the agent's patience", function()
  local env = { MCRUN_PROBE_DEADLINE_MS = "1500" }
  on_the_stand_in({ "--filter=reload", "--set=body=say slowly", env = env }):gives(0, "1 passed")
end)
