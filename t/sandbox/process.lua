-- The sandbox as a program: its settings, its console and the ways it ends.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local instances = require "mcrun.game.instance"
local java = require "mcrun.game.java"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"

local SHARE = instances.share_folder()
local DONE = [[^\[\d\d:\d\d:\d\d\] \[Server thread/INFO\]: Done \(]]

---Runs a copy of the sandbox with its instance's arguments, and no probe.
local function launch(properties, environment)
  local folder = harness.folder()
  files.copy_tree { from = SHARE .. "/sandbox", to = folder, link = { ".jar", ".jsa" } }
  files.write(folder .. "/server.properties", properties)
  local instance = json.decode(files.read(SHARE .. "/instances/sandbox.json"))
  return spawn { cwd = folder, env = environment, java.find(25), table.unpack(instance.args) }
end

local function start(properties, environment)
  local port = system.free_port()
  local sandbox = launch(("server-port=%d\n%s"):format(port, properties), environment)
  sandbox:expect(DONE, { timeout = 60 })
  return sandbox, port
end

test("features can be switched off, and stop comes after earlier commands", function()
  local sandbox = start("", { SANDBOX_DISABLE = "portals,rtp,shop" })
  sandbox:send "fill 0 40 0 3 44 0 obsidian\nfill 1 41 0 2 43 0 air"
  sandbox:send "setblock 1 41 0 oak_sign{front_text:{messages:[a,b,c,d]}}\nsetblock 2 41 0 fire"
  sandbox:send "execute if block 2 41 0 fire\n/rtp\nshop\nstop"
  assert_eq(sandbox:wait { timeout = 5 }, 0)
  sandbox:expect "Test passed"
  sandbox:expect "rtp<--"
  sandbox:expect "shop<--"
  for line in sandbox:output():gmatch "[^\n]+" do
    assert_match(line, [[^\[[\d:]+\] \[Server thread/INFO\]: ]])
  end
end)

test("it honours its settings, outlives its console, and crashes on demand", function()
  local sandbox, port = start "max-players=1\nnetwork-compression-threshold=-1\ngamemode=creative"
  sandbox:send "op First"
  sandbox:close_input()

  local rival = launch("server-port=" .. port)
  assert_eq(rival:wait { timeout = 60 }, 1)
  assert_contains(rival:output(), "FAILED TO BIND TO PORT")

  local address = "127.0.0.1:" .. port
  local first = bot { name = "First", address = address }
  assert_eq(probe.get(first, "/status").data.gamemode, "creative")
  assert_raises(function()
    bot { name = "Second", address = address }
  end, "The server is full")

  first:command "crash 10"
  first:quit()
  assert_eq(sandbox:wait { timeout = 5 }, 1)
  assert_contains(sandbox:output(), "\tat mcrun.sandbox.Shutdown.crash")
end)

test("it keeps a world under its level-name, and will not share it", function()
  local world = harness.folder() .. "/my world"
  local sandbox = start("level-name=" .. world)
  assert(files.is_locked(world .. "/session.lock"))
  assert_eq(files.kind(world .. "/level.dat"), "file")

  local rival = launch("level-name=" .. world)
  assert_eq(rival:wait { timeout = 60 }, 1)
  assert_contains(rival:output(), "already locked")

  sandbox:send "stop"
  assert_eq(sandbox:wait { timeout = 5 }, 0)
  assert(not files.is_locked(world .. "/session.lock"))
end)

test("a setting that it cannot honour is named", function()
  local sandbox = launch "view-distance=far"
  assert_eq(sandbox:wait { timeout = 60 }, 1)
  assert_contains(sandbox:output(), "view-distance is not a whole number: far")
end)

test("a client that names its known packs before it is asked gets through", function()
  local _, port = start ""
  local peer <close> = assert(socket.connect("127.0.0.1", port, 30))
  local function await(bytes)
    local received = ""
    repeat
      received = received .. assert(peer:read(30))
    until received:find(bytes, 1, true)
    return received
  end
  local protocol, login, no_uuid = "\x88\x06", 2, ("\0"):rep(16)
  peer:write(string.pack("s1", "\0" .. protocol .. string.pack(">s1I2B", "localhost", port, login)))
  peer:write(string.pack("s1", "\0" .. string.pack("s1", "Hasty") .. no_uuid))
  await "Hasty"
  local acknowledgement, no_packs = "\2\0\3", "\3\0\7\0"
  -- Minestom pads both lengths of a frame to three bytes.
  local end_of_configuration = "\x84\x80\0\x80\x80\0\3"
  peer:write(acknowledgement .. no_packs)
  assert_contains(await(end_of_configuration), "minecraft:vanilla")
end)
