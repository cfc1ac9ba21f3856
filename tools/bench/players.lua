-- The headless player beside mineflayer and its libraries: whole processes on one server, a crowd
-- on a server that replays a join, and the inner loops on one terrain.
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local measure = require "_measure"
local system = require "mcrun.host.system"

---The newest sandbox that mineflayer plays and whose clients mark the end of each tick.
local RELEASE = "1.21.11"
local PEERS = "tools/bench/players/"
local CROWD = 1000
local HOUR_OF_CHAT = 360000

---players/mineflayer.js does the same.
local VISIT = [[
local count, seconds = tonumber(params.count), tonumber(params.seconds)
local swarm = bots(count, { name = "Ours", address = params.address, rate = 20 })
swarm:each(function(player)
  player:chat("hello from " .. player.name .. "!")
  player:wait_chat("hello from " .. player.name .. "!", { echo = true })
end)
sleep(seconds)
swarm:quit()
]]

local STAND = [[
local swarm = bots(%d, { address = %q, version = %q, rate = 250 })
print("joins: " .. tostring(swarm.joins))
swarm[1]:chat("count us")
swarm[1]:wait_chat("measured", { timeout = 60 })
]]

---players/listen.js does the same.
local LISTEN = [[
local player = bot { address = %q, version = %q }
player:chat("flood %d")
player:wait_chat("the end", { timeout = 120 })
]]

local address

before_all(function()
  local folder, port = measure.SCRATCH .. "/players", system.free_port()
  files.remove_tree(folder)
  files.make_folders(folder)
  files.copy_tree {
    from = files.real_path("build/t/sandbox-" .. RELEASE),
    to = folder,
    link = { ".jar" },
  }
  files.write(
    folder .. "/server.properties",
    ("server-ip=127.0.0.1\nserver-port=%d\n"):format(port)
  )
  local flags = { "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", "sandbox.jar" }
  spawn { cwd = folder, ready = "Done", java.find(25), table.unpack(flags) }
  address = "127.0.0.1:" .. port
end)

---@param goals {cpu: number, memory: number} how many times less than mineflayer
local function compare_visits(rounds, count, seconds, goals)
  local costs = measure.side_by_side(rounds, {
    mcrun = measure.mcrun(
      "--set=address=" .. address,
      "--set=count=" .. count,
      "--set=seconds=" .. seconds,
      measure.file("visit.lua", VISIT)
    ),
    mineflayer = { "node", PEERS .. "mineflayer.js", address, tostring(count), tostring(seconds) },
  })
  local ours, theirs = costs.mcrun, costs.mineflayer
  measure.show("mcrun", ours)
  measure.show("mineflayer", theirs)
  measure.goal("times less CPU", theirs.cpu / ours.cpu, { at_least = goals.cpu })
  measure.goal("times less memory", theirs.memory / ours.memory, { at_least = goals.memory })
end

test("one player joins, chats and quits", function()
  compare_visits(3, 1, 0, { cpu = 20, memory = 8 })
end)

test("100 players join, chat, stand for 5 s and quit", function()
  compare_visits(3, 100, 5, { cpu = 20, memory = 15 })
end)

local function start_replay()
  local script = PEERS .. "replay.js"
  return spawn { "node", script, address, RELEASE, tostring(CROWD), ready = "READY (\\d+)" }
end

test("an hour of chat at 100 lines a second, all at once", function()
  local replay = "127.0.0.1:" .. start_replay().ready
  local function ours(lines)
    return measure.mcrun(measure.file(lines .. ".lua", LISTEN:format(replay, RELEASE, lines)))
  end
  local costs = measure.side_by_side(3, {
    tenth = ours(HOUR_OF_CHAT // 10),
    mcrun = ours(HOUR_OF_CHAT),
    mineflayer = { "node", PEERS .. "listen.js", replay, RELEASE, tostring(HOUR_OF_CHAT) },
  })
  measure.show("mcrun", costs.mcrun)
  measure.show("mineflayer", costs.mineflayer)
  measure.linear(costs.tenth, costs.mcrun)
  measure.goal("times less CPU", costs.mineflayer.cpu / costs.mcrun.cpu, { at_least = 2 })
end)

test("1,000 players keep their ticks", function()
  local replay = start_replay()
  local scenario = STAND:format(CROWD, "127.0.0.1:" .. replay.ready, RELEASE)
  local cost = measure.once(measure.mcrun(measure.file("stand.lua", scenario)))
  measure.show("mcrun", cost)
  print("  " .. cost.output:match("joins: [^\n]*"))
  local slowest = tonumber(replay:output():match("slowest (%S+)"))
  -- A window of the server's clock may cut off one tick in a hundred.
  measure.goal("ticks a second of the slowest", slowest, { at_least = 19.7 })
  measure.goal("peak MB", cost.memory * 1.048576, { at_most = 200 })
end)

test("chunks and paths", function()
  assert(os.execute("make -s -f Makefile -f " .. PEERS .. "loops.mk build/loops"))
  local terrain = measure.file("terrain.bin", "")
  local function report_of(command)
    return json.decode(measure.once(command).output:match("{.*}"))
  end
  local theirs = report_of { "node", PEERS .. "loops.js", terrain }
  local ours = report_of { "build/loops", terrain }
  assert_eq(ours.checksum, theirs.checksum, "both read the same blocks")
  assert_eq(ours.found, theirs.found, "both find every path")

  local line = "  %-40s %8.3f ms for mcrun %8.3f ms for %s"
  print(line:format("a chunk, block by block", ours.chunk, theirs.chunk, "prismarine-chunk"))
  print(("  %-40s %8.3f ms for mcrun"):format("a chunk, section by section", ours.unpacked))
  print(line:format("a path", ours.path, theirs.path, "mineflayer-pathfinder"))
  measure.goal("times as fast by block", theirs.chunk / ours.chunk, { at_least = 10 })
  measure.goal("times as fast by section", theirs.chunk / ours.unpacked, { at_least = 10 })
  measure.goal("times as fast at paths", theirs.path / ours.path, { at_least = 10 })
end)
