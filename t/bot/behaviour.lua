-- One suite on every server there is to run: Minestom, with a codec of its own, and flying-squid.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local java = require "mcrun.game.java"
local support = require "_support"
local system = require "mcrun.host.system"

local BUILD = files.folder_of(system.binary()) .. "/"

---Each start gives the address, and a function that lets a player use commands.
local function start_squid(release)
  return support.node_server("squid.js", { release })[release], function() end
end

local function use_sandbox()
  return nil, function(name)
    server:command("op " .. name)
  end
end

local function start_older_sandbox(release)
  local folder = harness.folder()
  files.copy_tree { from = BUILD .. "t/sandbox-" .. release, to = folder, link = { ".jar" } }
  local port = system.free_port()
  files.write(
    folder .. "/server.properties",
    ("server-ip=127.0.0.1\nserver-port=%d\n"):format(port)
  )
  local flags = { "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", "sandbox.jar" }
  local sandbox = spawn { cwd = folder, ready = "Done", java.find(25), table.unpack(flags) }
  return "127.0.0.1:" .. port,
    function(name)
      sandbox:send("op " .. name)
      sandbox:expect("Made " .. name .. " a server operator")
    end
end

local function minestom(release)
  local start = release == "26.2" and use_sandbox or start_older_sandbox
  return { name = "Minestom", release = release, start = start, ground = 40 }
end

local function squid(release)
  return { name = "flying-squid", release = release, start = start_squid, ground = 5 }
end

-- stylua: ignore
local PEERS = support.matrix({
  minestom "26.2", minestom "26.1.2", minestom "1.21.11", squid "1.8.8", squid "1.12.2",
  squid "1.16.5", squid "1.20.1", squid "1.20.4", squid "1.21.4",
}, { minestom "26.2" })

local function check_chat(ann, ben)
  ann:chat("hello")
  assert_eq(ben:wait_chat("hello"), "<Ann> hello")
  ann:wait_chat("hello", { echo = true })
  assert_not_contains(ann:messages(), "hello")
end

local function check_teleport(ann, x, y, z)
  ann:command(("tp %d %d %d"):format(x, y, z))
  wait_until(function()
    assert_near(ann:position(), { x = x + 0.5, y = y, z = z + 0.5 }, 1e-6)
  end)
end

local function check_block_and_walk(ann, x, y, z)
  assert_eq(ann:block(x, y - 1, z).name, "minecraft:grass_block")
  assert_eq(ann:block(x, y, z).name, "minecraft:air")
  ann:command(("setblock %d %d %d gold_block"):format(x, y, z))
  wait_until(function()
    assert_eq(ann:block(x, y, z).name, "minecraft:gold_block")
  end)
  ann:walk_to(x + 0.5, y + 1, z + 0.5)
  wait_until(function()
    assert_near(ann:position().y, y + 1, 1e-6)
  end)
end

local function check_respawn(ann)
  ann:allow("death")
  ann:command("kill Ann")
  ann:wait_death()
  assert(ann:status().dead)
  ann:respawn()
  assert_contains(ann:status(), { dead = false, health = 20 })
  ann:chat("back")
  ann:wait_chat("<Ann> back", { echo = true })
end

---Each release of Minestom writes some of these otherwise than the game does.
local function check_components(ann)
  for name, value in pairs {
    container = '[{id:"diamond"}]',
    jukebox_playable = '"cat"',
    bees = '[{entity_data:{id:"bee"},ticks_in_hive:1,min_ticks_in_hive:2}]',
    ["chicken/variant"] = '"warm"',
    ["zombie_nautilus/variant"] = '"warm"',
  } do
    ann:command(("give Ann stick[%s=%s]"):format(name, value))
    assert(ann:wait_item("stick") and ann:held().components[name], name)
    ann:command("clear Ann")
  end
end

---flying-squid writes its items with prismarine-item.
local function check_placing(ann, x, y, z)
  ann:command("give Ann gold_block 3")
  assert_eq(ann:wait_item({ name = "Block of Gold", count = 3 }).id, "minecraft:gold_block")
  assert_eq(ann:place(x, y, z, { item = "gold_block" }).blockAfter, "minecraft:gold_block")
end

for _, peer in ipairs(PEERS) do
  local title = "%s %s: join, chat, command, teleport, block, walk, items and respawn"
  test(title:format(peer.name, peer.release), function()
    local undecodable = support.watch("undecodable")
    local address, make_operator = peer.start(peer.release)
    local ann = bot { name = "Ann", address = address }
    local ben = bot { name = "Ben", address = address }
    assert_eq(ann:status().version, peer.release)
    make_operator("Ann")
    check_chat(ann, ben)
    ben:quit()

    -- Players may spawn at random, so it all happens beside wherever Ann stands.
    local at = ann:position()
    local x, z = math.floor(at.x), math.floor(at.z) + 12
    check_teleport(ann, x, peer.ground, z)
    check_block_and_walk(ann, x + 2, peer.ground, z)
    if peer.name == "Minestom" then
      check_components(ann)
    else
      check_placing(ann, x + 4, peer.ground - 1, z)
    end
    check_respawn(ann)
    assert_eq(undecodable, {})
  end)
end

local function start_bare(release)
  local bare = spawn {
    java.find(25),
    "-XX:TieredStopAtLevel=1",
    "-Dbare.loginOnly=true",
    "-Dminestom.chunk-view-distance=1",
    -- These two make it lose the race in a few logins of a thousand.
    "-Dminestom.new-socket-write-lock=true",
    "-Djdk.virtualThreadScheduler.parallelism=16",
    "-jar",
    BUILD .. "t/bare-minestom.jar",
    BUILD .. "t/sandbox-" .. release .. "/lib",
    ready = "^waiting",
  }
  bare:send("")
  return "127.0.0.1:" .. bare:expect(re.compile "game port \\d+"):match("%d+")
end

-- These can kick a quick login, which the sandbox prevents and a plain program does not.
for _, release in ipairs(support.matrix({ "26.1.2", "1.21.11" }, {})) do
  test("every login to a bare Minestom " .. release .. " succeeds", function()
    local address, queues = start_bare(release), {}
    for queue = 1, 8 do
      queues[queue] = spawn(function()
        for turn = 1, 100 do
          local player = bot { name = ("Quick%d_%d"):format(queue, turn), address = address }
          assert(player:status().inWorld)
          player:quit()
        end
      end)
    end
    for _, queue in ipairs(queues) do
      queue:wait()
    end
  end)
end
