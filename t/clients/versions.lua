-- Version files and the command lines that come of them.
local SHAPES = require "_versions"
local arguments = require "mcrun.game.client.arguments"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local versions = require "mcrun.game.client.version"

local FABRIC = "fabric-loader-0.19.3-26.2"
local LINUX = { name = "linux", arch = "x64", release = "6.1.0" }
local SESSION =
  { username = "Alex", game_folder = "/my game", natives = "/natives", own_natives = "/natives" }

local function launcher(profiles)
  local contents = {}
  for _, layer in ipairs { SHAPES, profiles } do
    for id, profile in pairs(layer) do
      contents[("我的 游戏/versions/%s/%s.json"):format(id, id)] = profile
    end
  end
  return harness.folder(contents) .. "/我的 游戏"
end

local function command(version, session)
  local jvm, game = arguments.of(version, session or SESSION)
  return table.move(game, 1, #game, #jvm + 1, jvm)
end

---Difference: the heir's libraries come first, as in Mojang's launcher. xmcl puts them last.
local function with_sorted_class_path(words)
  for index, word in ipairs(words) do
    if words[index - 1] == "-cp" then
      local paths = {}
      for path in word:gmatch("[^:]+") do
        paths[#paths + 1] = path
      end
      table.sort(paths)
      words[index] = paths
    end
  end
  return words
end

---The other differences.
local function as_we_differ(launch)
  local words = {}
  for _, word in ipairs(launch.words) do
    -- xmcl adds these of its own accord.
    local is_added = word:find("^%-Xdock:")
      or word:find("^%-DlibraryDirectory=") and not launch.id:find("neoforge")
      or word:find("^%-XX:HeapDumpPath=") and launch.id:find("^1%.8")
    -- It leaves the placeholders of an account as they are, where an offline player has nothing.
    word = (word == "${clientid}" or word == "${auth_xuid}") and "" or word
    words[#words + 1] = not is_added and word:gsub("=VERSION$", "=" .. require "mcrun.version")
      or nil
  end
  return words
end

test("the arguments agree with @xmcl/core for each loader and system", function()
  local root = launcher()
  local script = harness.ROOT .. "/t/clients/xmcl.js"
  local node =
    spawn { "node", script, root, SESSION.game_folder, table.unpack(text.sorted_keys(SHAPES)) }
  assert_eq(node:wait(), 0, node:output())
  local launches = json.decode(node:output())
  assert_eq(#launches, 15)
  for _, launch in ipairs(launches) do
    local platform, natives = launch.platform, {}
    platform.release = platform.version
    local version, label =
      versions.read(root, launch.id, platform), launch.id .. " on " .. platform.name
    assert_eq(
      with_sorted_class_path(command(version)),
      with_sorted_class_path(as_we_differ(launch)),
      label
    )
    for _, library in ipairs(version.libraries) do
      natives[#natives + 1] = library.is_native and library.path or nil
    end
    assert_eq(natives, launch.natives, label)
  end
end)

test("of two versions of one library, the heir's is kept, and comes first", function()
  local root = launcher()
  local line = table.concat(command(versions.read(root, FABRIC, LINUX)), " ")
  local class_path, apart =
    line:match("%-cp (.*%.jar)"), require("mcrun.core.platform").LIST_SEPARATOR
  assert(
    text.starts_with(class_path, root .. "/libraries/org/ow2/asm/asm/9.9/asm-9.9.jar" .. apart)
  )
  assert_not_contains(class_path, "asm-9.6")
  assert_contains(class_path, "lwjgl-3.4.1.jar" .. apart)
  assert_contains(class_path, "lwjgl-3.4.1-natives-linux.jar" .. apart)
  assert_match(class_path, [[/versions/26\.2/26\.2\.jar$]])
end)

test("the loader is known by its libraries", function()
  local root = launcher()
  local loaders = { ["26.2"] = "vanilla", [FABRIC] = "fabric", ["1.8.9-forge"] = "forge" }
  loaders["neoforge-26.2.0.7"] = "neoforge"
  for id, loader in pairs(loaders) do
    assert_eq(versions.read(root, id).loader, loader)
  end
end)

test("a rule on the architecture alone holds there, which xmcl overlooks", function()
  local root, x86 = launcher(), { name = "linux", arch = "x86", release = "" }
  assert_contains(command(versions.read(root, "26.2", x86)), "-Xss1M")
  assert_not_contains(command(versions.read(root, "26.2", LINUX)), "-Xss1M")
end)

test("the game only reads the shared natives, and unpacks into a folder of its own", function()
  local session = { username = "A", game_folder = "/g", natives = "/shared", own_natives = "/own" }
  local words = command(versions.read(launcher(), "26.2"), session)
  assert_contains(words, "-Djava.library.path=/shared")
  assert_contains(words, "-Dorg.lwjgl.system.SharedLibraryExtractPath=/own")
end)

test("the copy of the jar beside an heir serves, unless it is empty", function()
  local root, id = launcher(), "neoforge-26.2.0.7"
  local copy = ("%s/versions/%s/%s.jar"):format(root, id, id)
  files.write(copy, "")
  assert_contains(
    versions.missing_files(versions.read(root, id)),
    root .. "/versions/26.2/26.2.jar"
  )
  files.write(copy, "PK")
  assert_eq(versions.read(root, id).jar, copy)
  assert_contains(command(versions.read(root, id)), "-DignoreList=client-extra," .. id .. ".jar")
end)

test("a file as an editor saves it gives the same arguments", function()
  local saved = "\u{FEFF}// edited\r\n" .. json.encode(SHAPES[FABRIC]):gsub("}$", ",\r\n}\r\n")
  local root = launcher { edited = saved }
  local expected = versions.read(root, FABRIC)
  expected.id = "edited"
  assert_eq(command(versions.read(root, "edited")), command(expected))
end)

test("what is wrong with a version is named", function()
  local root = launcher {
    orphan = { inheritsFrom = "1.99" },
    a = { inheritsFrom = "b" },
    b = { inheritsFrom = "a" },
    headless = { type = "release" },
    nameless = { mainClass = "M", libraries = { { name = "asm" } } },
    escaping = { libraries = { { name = "a:b:1", downloads = { artifact = { path = "../x" } } } } },
    torn = '{"id": "torn", ',
    novel = { mainClass = "M", arguments = { game = { "${novelty}" } } },
  }
  for id, expected in pairs {
    ["26.3"] = "26.3/26.3.json; the versions there are 1.8.9, 1.8.9-forge, 26.2",
    orphan = "1.99/1.99.json, from which orphan inherits",
    a = "it inherits from itself, through b",
    headless = "'mainClass' is missing",
    nameless = 'expected group:artifact:version, got "asm"',
    escaping = "libraries, item 1, downloads, artifact, path",
    torn = "not valid JSON",
    novel = "uses ${novelty}",
  } do
    local failure = jars.refusal(function()
      command(versions.read(root, id))
    end)
    assert_contains(failure.message, expected)
  end
  assert_contains(
    jars.refusal(versions.read, root .. "/versions", "x").message,
    "a launcher's folder"
  )
end)

test("any text stays one argument, and is never taken for a placeholder", function()
  math.randomseed(harness.SEED)
  local version = versions.read(launcher(), "26.2", LINUX)
  for _ = 1, harness.ROUNDS do
    local folder = harness.awkward_text() .. "${classpath}"
    local session = { username = "A", game_folder = folder, natives = "n", own_natives = "n" }
    assert_eq(select(2, arguments.of(version, session))[7], folder)
  end
end)

test("a value of the wrong type anywhere is refused by its place, or does no harm", function()
  math.randomseed(harness.SEED)
  local root = launcher { broken = "" }
  local wrong = { 7, true, "x", "(", {}, json.array(), json.null, { 1 } }
  local refused = 0
  for round = 1, harness.ROUNDS // 2 do
    local profile = json.decode(json.encode(SHAPES[round % 2 == 0 and "26.2" or "1.8.9"]))
    local holder, key = profile, round % 3 == 0 and "arguments" or "libraries"
    while type(holder[key]) == "table" and next(holder[key]) and math.random(5) > 1 do
      holder = holder[key]
      local keys = text.sorted_keys(holder)
      key = keys[math.random(#keys)]
    end
    holder[key] = wrong[math.random(#wrong)]
    files.write(root .. "/versions/broken/broken.json", json.encode(profile))
    local reading = task.spawn(versions.read, root, "broken", LINUX)
    reading:finish()
    local is_read, failure = table.unpack(reading.results)
    if not is_read then
      refused = refused + 1
      assert_eq(failure.kind, "usage", failure.message)
      assert_contains(failure.message, "broken.json")
    end
  end
  assert(refused > harness.ROUNDS // 10)
end)
