-- The readers of files that people edit, or that a crash may have left half written.
local Evidence = require "mcrun.report.evidence"
local Pack = require "mcrun.drivers.bot.pictures.pack"
local cases = require "mcrun.cli.matrix.cases"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local image = require "mcrun.core.image"
local instances = require "mcrun.game.instance"
local manifest = require "mcrun.game.mods.manifest"
local models = require "mcrun.drivers.bot.pictures.models"
local mutate = require "_mutate"
local render = require "mcrun.host.render"
local settings_file = require "mcrun.game.network.settings_file"

local ROUNDS = harness.ROUNDS // 2

local folder

before_each(function()
  folder = harness.folder { ["game/keep"] = "", ["instances/one.json"] = { dir = "game" } }
end)

local function saved(name, content)
  local path = files.join(folder, name)
  files.make_folders(files.folder_of(path))
  -- Some file systems wait for the disk when a file is written over.
  os.remove(path)
  assert(files.write(path, content))
  return path
end

local function documents(...)
  return { good = { ... }, damage = mutate.json, refuses = true, rounds = ROUNDS }
end

mutate.test(
  "instance files",
  documents(
    {
      name = "a",
      loader = "fabric",
      gameVersion = "1.21.4",
      dir = "game",
      javaVersion = 21,
      args = { "-jar", "server.jar" },
      build = { "./gradlew", "build" },
      mods = { "build/libs/*.jar" },
      properties = { difficulty = "easy" },
      files = { ["config/a.toml"] = "game/keep" },
      start = { exe = "java", args = { "nogui" } },
      client = { mode = "standalone", username = "Al", root = "game", version = "1.21.4" },
    },
    json.decode(
      (
        harness
          .read(harness.ROOT .. "/tools/proxy/instance.json")
          :gsub('"dir": "%a+"', '"dir": "game"')
      )
    )
  ),
  function(source)
    assert(instances.load(saved("instances/a.json", source)).name)
  end
)

mutate.test(
  "cases files",
  documents {
    cases = {
      { name = "a", instance = "one", scenario = "a.lua", serverMods = { "a.jar" } },
      {
        name = "b",
        instance = "x/y.json",
        scenario = "b.json",
        clientMods = "b.jar",
        expectFail = true,
      },
    },
  },
  function(source)
    assert(cases.read(saved("cases.json", source))[1].scenario_file)
  end
)

local JAR = { path = "mods/a.jar", sha256 = ("0"):rep(64) }

mutate.test(
  "the record of installed jars",
  documents {
    createdFolders = { "mods" },
    files = { { path = "plugins/b.jar", sha256 = JAR.sha256, bytes = 1, displaced = { JAR } } },
  },
  function(source)
    saved(manifest.PATH, source)
    for _, entry in ipairs(manifest.read(folder).files) do
      assert_match(entry.path, "^(mods|plugins)/[^/]+$")
    end
  end
)

for name, good in pairs {
  ["config.yml"] = "listeners:\n- host: 0.0.0.0:25577\n  motd: 'a: b'\nservers: {lobby: {n: 1.5}}\n",
  ["velocity.toml"] = 'bind = "0.0.0.0:25577"\n[servers]\nlobby = "a"\ntry = ["lobby", 1]\n',
} do
  mutate.test(
    "a proxy's " .. name,
    { good = { good }, refuses = true, rounds = ROUNDS },
    function(source)
      local path = saved(name, source)
      local before = settings_file.read(path)
      settings_file.set(path, { added = "yes" })
      local is_read, after = pcall(settings_file.read, path)
      assert(is_read and after.added == "yes" and (before.servers == nil) == (after.servers == nil))
    end
  )
end

local FACE = { texture = "#all", uv = { 0, 0, 16, 16 }, rotation = 90, tintindex = 0 }
local PARTS = {
  ["blockstates/a.json"] = {
    variants = { ["lit=true"] = { { model = "block/a", x = 90, y = 90 } } },
  },
  ["blockstates/b.json"] = {
    multipart = { { when = { OR = { { lit = "true|false" } } }, apply = { model = "block/a" } } },
  },
  ["items/a.json"] = { model = { type = "minecraft:model", model = "block/a" } },
  ["models/block/a.json"] = { parent = "block/base", textures = { all = "block/a" } },
  ["models/block/base.json"] = {
    elements = {
      {
        from = { 0, 0, 0 },
        to = { 16, 8, 16 },
        rotation = { origin = { 8, 8, 8 }, axis = "y", angle = 45 },
        faces = { up = FACE, north = FACE },
      },
    },
  },
}

mutate.test("a resource pack's models", {
  good = { PARTS },
  damage = function(good)
    return json.encode(mutate.value(good))
  end,
  rounds = ROUNDS // 5,
}, function(source, is_good)
  saved("assets/minecraft/textures/block/a.png", image.encode(image.new(16, 16)))
  for name in pairs(PARTS) do
    saved("assets/minecraft/" .. name, json.encode(json.decode(source)[name] or {}))
  end
  -- The caller words any error as the pack's mistake. What is left is a hang, or a crash in C.
  for _, name in ipairs { "a", "b" } do
    local is_read, problem = package.loaded._G.pcall(function()
      local pack = Pack.open { folder }
      models.item(pack, name, 0)
      return render.new_model(models.block(pack, name, { lit = "true" }, 0))
    end)
    assert(is_read or not is_good, problem)
  end
end)

test("a damaged timeline gives reports, or is refused", function()
  math.randomseed(harness.SEED)
  local run = harness.lua [[
    test("a", function() step("s", function() print "x" assert(spawn { "echo", "y" }:wait()) end) end)
    test("b", function() assert_eq(1, 2) end)
  ]]
  local events = {}
  for event in Evidence.events_in(run.folder .. "/out") do
    events[#events + 1] = event
  end
  local reported = 0
  for _ = 1, ROUNDS // 10 do
    local lines = {}
    for index, event in ipairs(mutate.value(events)) do
      lines[index] = json.encode(event)
    end
    saved(Evidence.TIMELINE, table.concat(lines, "\n"))
    local results = Evidence.results_in(folder)
    if results then
      local is_written, problem = pcall(Evidence.write_reports, folder, results)
      assert(is_written, ("%s in\n%s"):format(problem, table.concat(lines, "\n")))
      reported = reported + 1
    end
  end
  assert(reported > 0)
end)
