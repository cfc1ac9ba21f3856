-- Reading Mod Lab's files, and Java's.
local argument_file = require "mcrun.game.modlab.argument_file"
local bundle = require "mcrun.host.bundle"
local compile = require "mcrun.compile"
local errors = require "mcrun.core.errors"
local harness = require "../_harness"
local read_instance = require "mcrun.game.modlab.instance"
local profile = require "mcrun.game.modlab.profile"
local support = require "_support"
local text = require "mcrun.core.text"

-- A scenario's own lets a usage error through.
local xpcall = package.loaded._G.xpcall
local scenario, OPEN = support.scenario, support.OPEN
local HASH = ("a"):rep(64)

before_each(function()
  math.randomseed(harness.SEED)
end)

local function inventory(id)
  return { id = id, observe = { { type = "player_inventory" } } }
end

local function conserves(before, after)
  local wanted = { type = "inventory_conservation", before = before, after = after }
  wanted.item_id, wanted.expected_count_delta = "minecraft:stone", 0
  return { id = "same", require = wanted }
end

local function check(document)
  return harness.run { files = { ["s.json"] = document }, "check", "s.json", evidence = false }
end

test("mistakes are named at load", function()
  for message, document in pairs {
    ["did you mean 'press_key'"] = scenario {
      { id = "a", action = { type = "pres_key", key = "E" } },
    },
    ["step 1 (a), action: 'key' is missing"] = scenario {
      { id = "a", action = { type = "press_key" } },
    },
    ["exactly one of"] = scenario { { id = "a" } },
    ["step 1 has the same id"] = scenario { OPEN, OPEN },
    ["observed twice"] = scenario { { id = "a", observe = { "frame", "frame" } } },
    ["max_steps is 1"] = scenario({ OPEN, inventory("a") }, { limits = { max_steps = 1 } }),
    ["no earlier step 'b'"] = scenario { inventory("a"), conserves("a", "b") },
    ["must observe player_inventory"] = scenario { inventory("a"), OPEN, conserves("a", "open") },
    ["an earlier step than"] = scenario { inventory("a"), inventory("b"), conserves("b", "a") },
    ["from 1 to 2"] = { schema_version = 3 },
    ["name it with --instance"] = { schema_version = 1, bridge_jar = "" },
  } do
    check(document):gives(2, message)
  end
  local repeated =
    json.encode(scenario { OPEN }):gsub('"id":"open"', '%0,"action":{"type":"use_item"}')
  check(repeated):gives(2, "the key 'action' twice")
end)

---Puts something else in one place of a document.
local function spoil(document)
  local copy = json.decode(json.encode(document))
  local holder, key
  local value = copy
  repeat
    local keys = text.sorted_keys(value)
    holder, key = value, keys[math.random(#keys)]
    value = holder[key]
  until type(value) ~= "table" or not next(value) or math.random(4) == 1
  local others = {
    json.null,
    true,
    -1,
    0.5,
    1e300,
    "",
    "frame",
    {},
    json.array(),
    { 1 },
    harness.awkward_text(),
  }
  holder[key] = others[math.random(#others)]
  return copy
end

local function refuses_or_reads(document, read)
  local refused = 0
  for _ = 1, harness.ROUNDS // 2 do
    local spoilt = spoil(document)
    local _, failure = xpcall(read, errors.catch, spoilt)
    if errors.is_failure(failure) then
      assert_eq(failure.kind, "usage", failure.message .. " for " .. json.encode(spoilt))
      refused = refused + 1
    end
  end
  assert(refused > 0)
end

test("a spoilt file is refused, or gives Lua that loads", function()
  local own = { id = "own", require = { type = "own_kind", ["end"] = "a", list = { 1 } } }
  local wait = { id = "wait", wait = { type = "ticks", count = 1 } }
  local first = { schema_version = 1, id = "a", expect = { after_screen = "A", world_name = "B" } }
  first.action = { tool = "click", params = { x = 1, y = 2 } }
  local second = scenario { inventory("a"), OPEN, wait, inventory("b"), conserves("a", "b"), own }
  for _, document in ipairs { first, second } do
    refuses_or_reads(document, function(spoilt)
      assert(load(compile(json.encode(spoilt), "s.json")))
    end)
  end
  local shared =
    '"schema_version":1,"fixture_id":"a","world_name":"A","expected_gamemode":"creative",'
  local mod = '{"role":"%s","path":"%s","sha256":"%s","mod_id":"%s","mod_version":"1"}'
  for _, fields in ipairs {
    [["minecraft_version":"1.21.1","loader":"fabric","bridge_release":"0.3.0","pid":1,"port":1,
      "game_dir":"a","world_path":"a","launch_log":"a","bridge_jar":"a","upstream_sha256":"",
      "derivative_sha256":"","tracked_pids":[1],"max_group_mb":1,"min_capture_width":1,
      "min_capture_height":1]],
    ([["java_exe":"a","launcher_args":"a","launcher_args_sha256":"%s","seed_save":"a",
      "bridge_classification":"public_reviewed","mods":[%s,%s] ]]):format(
      HASH,
      mod:format("target", "a", HASH, "aa"),
      mod:format("bridge", "b", HASH, "bb")
    ),
  } do
    local document = json.decode("{" .. shared .. fields .. "}")
    assert(read_instance(document, "", "i.json").modlab)
    refuses_or_reads(document, function(spoilt)
      read_instance(spoilt, "", "i.json")
    end)
  end
end)

test("text stays text in the Lua", function()
  for _ = 1, harness.ROUNDS // 5 do
    local words, got = harness.awkward_text() .. "{{player}}", {}
    local own = { type = "own_kind", [words] = words, list = { words } }
    local source = compile(
      json.encode(scenario {
        { id = "a", require = { type = "screen_class", equals = words } },
        { id = "b", require = own },
      }),
      "s.json"
    )
    local function call_last(...)
      select(-1, ...)()
    end
    local function keep(value, other)
      got[#got + 1] = type(value) == "string" and value or other
    end
    local globals = { json = json, test = call_last, assert_screen = keep, modlab = {} }
    function globals.modlab.begin()
      return { step = call_last, require = keep }
    end
    assert(load(source, "compiled", "t", globals))()
    assert_eq(got, { words, own })
  end
end)

test("argument files", function()
  local read =
    argument_file.read('# a "note\r\n-cp C:\\a.jar  --gameDir="C:\\\\my game"\'#1\' "" # more')
  assert_eq(read, { "-cp", "C:\\a.jar", "--gameDir=C:\\my game#1", "" })
  for _ = 1, harness.ROUNDS do
    local words = { harness.awkward_text(), harness.awkward_text() }
    assert_eq(argument_file.read(argument_file.write(words)), words)
    assert(argument_file.read(words[1]))
    local _, failure =
      xpcall(profile.read_arguments, errors.catch, json.encode(words[1]) .. "\n" .. words[2], "a")
    assert_eq(failure.kind, "unsupported", failure.message)
  end
end)

test("base64", function()
  for length = 0, harness.ROUNDS // 10 do
    local bytes = harness.awkward_text():rep(9):sub(1, length % 50)
    assert_eq(bundle.from_base64(bundle.base64(bytes)), bytes)
  end
  for _, broken in ipairs { "A", "AAA", "AA A", "AAAA\n", "*AAA" } do
    assert(not bundle.from_base64(broken), broken)
  end
end)
