-- Which driver a run takes, what doctor says before it, and what a missing name costs.
local Game = require "_game"
local files = require "mcrun.core.files"
local harness = require "../_harness"

---A project whose server lacks these methods. As in Mojang's download, its jar lies in a bundler.
local function project(methods, scenario, settings)
  local folder = harness.folder { ["server/eula.txt"] = "eula=true", ["s.lua"] = scenario }
  local instance = { dir = "server", loader = "vanilla", gameVersion = "26.2" }
  instance.client, instance.args = { mode = "none" }, Game.args()
  if methods then
    files.make_folders(folder .. "/META-INF/versions/26.2")
    instance.args = Game.args(Game.without(methods, folder .. "/META-INF/versions/26.2/game.jar"))
    local jar = Game.JAVA:gsub("java$", "jar")
    assert_eq(spawn({ jar, "cMf", "server/bundler.jar", "META-INF", cwd = folder }):wait(), 0)
  end
  for key, value in pairs(settings or {}) do
    instance[key] = value
  end
  files.write(folder .. "/game.json", json.encode(instance))
  return folder
end

local function doctor(folder)
  return harness.run { "doctor", "game.json", folder = folder, evidence = false }
end

local function run(folder, ...)
  return harness.run { folder = folder, "--instance=game.json", "s.lua", ... }
end

test("a missing name is named, and turns off its routes and no others", function()
  local folder = project(
    "Block.getDrops",
    [[
    test("loot", function()
      local reply = probe.get(server, "/loot?block=stone", { status = 501 })
      assert_contains(reply.json.error.message, "lacks Block.getDrops(BlockState, ServerLevel,")
      local routes = server:status().routes
      assert_eq({ #routes, table.concat(routes, " "):find("/loot") }, { 30 })
      assert_eq(server:mods(), {})
    end)
    test("a fake player", function()
      local ann = server:fake_player "Ann"
      ann:teleport(5, 64, -5)
      assert_eq(ann:state().pos, { x = 5, y = 64, z = -5 })
      ann:command "setblock 0 60 -1 chest{Items:[{Slot:1b,id:apple,count:3}]}"
      assert_eq(server:container(0.5, 60, -0.5), { { slot = 1, item = "minecraft:apple", count = 3 } })
      ann:use_block(0, 60, -1)
      assert_eq(ann:menu().items[1].index, 1)
      ann:click(1)
      ann:close_menu()
      assert_eq(server:container(0, 60, -1), {})
      assert_eq(pcall(ann.place, ann, 3, 60, 0), false)
      ann:hold "glass"
      ann:place(3, 60, 0)
      assert_eq(server:block(3, 60, 0).name, "minecraft:glass")
      server:command "gamemode adventure Ann"
      assert_eq(pcall(ann.mine, ann, 3, 60, 0), false)
      assert_eq(pcall(ann.command, ann, "refuse"), false)
    end)
    test("ticks", function()
      assert_eq(server:status().players, 0)
      local times = server:tick_times(function()
        server:command "lag 150"
      end)
      assert_eq(times.max >= 150, true)
      server:freeze()
      local began = server:game_time()
      server:step(3)
      assert_eq(server:game_time(), began + 3)
      server:sprint(2000, { timeout = 20 })
      assert_eq({ server:game_time(), server:status().frozen }, { began + 2003, true })
    end)
    ]]
  )
  local report = doctor(folder):gives(1, "these routes are off: /loot\n", "Block.getDrops(")
  assert_eq(select(2, report.output:gsub("\n", "")), 4, report.output)
  run(folder):gives(0, "3 passed")
end)

test("without a name that commands need, doctor and the run point to the console", function()
  local folder = project("CommandSourceStack.withCallback", "assert(server:status())")
  doctor(folder):gives(3, "it cannot attach", "withCallback", "--driver console")
  run(folder):gives(3, "lacks CommandSourceStack.withCallback", "use --driver console")
end)

test("an older game and Folia get the console, and a line that says why", function()
  local exits = { start = { exe = "true" } }
  exits.gameVersion = "1.21.11"
  local folder = project(nil, "assert(server:status())", exits)
  assert_contains(run(folder).output, "console: mcrun's agent needs Minecraft 26.1 or later")
  assert_contains(run(folder, "--driver=probe").output, "and this is 1.21.11; set probeJar")
  exits.gameVersion, exits.loader = "26.2", "folia"
  assert_contains(run(project(nil, "assert(server:status())", exits)).output, "not work on Folia")
end)
