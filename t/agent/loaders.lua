-- The adapter under each loader, and on a server that comes and goes as a client's does.
local Game = require "_game"

local LAMPS = { { id = "lamps", name = "Lamps", version = "1.2" } }

test("Paper 26.3: plugins, their commands, and the newer signs", function()
  local game = Game.start { jars = Game.PAPER .. "," .. Game.JAR }
  game:gives("/mods", nil, { loader = "paper", ids = "lamps" })
  game:gives("/command", { cmd = "plugin Hello" }, { outcome = "unknown", output = "Hello" })
  game:gives("/command", { cmd = "plugin red No" }, { outcome = "failed", output = "No" })
  game:gives("/command", { cmd = "setblock 0 0 0 oak_sign" }, { outcome = "ok" })
  local write = { pos = { 0, 0, 0 }, op = "set", lines = { "a" } }
  game:gives("/block/sign", write, { lines = { "a", "", "", "" } })
  game:gives("/block/sign?x=0&y=0&z=0&side=back", nil, { hasMessage = false })
end)

test("the probe follows each new world, and is not ready between two", function()
  local game = Game.start { loaders = "net.neoforged", mode = "worlds", task = "wrapped" }
  game:gives("/mods", nil, { loader = "neoforge", mods = LAMPS })
  game:data("/player/fake", { player = "Ann" })
  game:command "setblock 0 64 0 stone"
  game.process:send "stop"
  wait_until(function()
    return game:send "/status" == 503
  end)
  assert_eq(game:refuses(503, "/world/block"), "no world is open")
  game.process:send "open"
  wait_until(function()
    return game:send "/status" == 200
  end)
  game:gives("/world/block", nil, { block = "minecraft:air" })
  game:gives("/player/fake", { player = "Ann" }, { online = true })
end)

if os.getenv("MCRUN_SOAK") then
  for loader, packages in pairs { forge = "net.minecraftforge", quilt = "org.quiltmc net.fabricmc" } do
    test(loader .. " lists its mods", function()
      Game.start({ loaders = packages }):gives("/mods", nil, { loader = loader, mods = LAMPS })
    end)
  end

  test("a server that cannot be found is reported at once", function()
    local game = Game.start { task = "hidden", ready = "probe is off" }
    assert_contains(game.process:output(), "does not lead to the server")
  end)

  test("a server whose thread has another name is found by what it runs", function()
    local game = Game.start { thread = "Tick thread" }
    game:gives("/command", { cmd = "setblock 0 0 0 stone" }, { outcome = "ok" })
  end)

  test("on Folia the probe stays off", function()
    local game = Game.start { loaders = "io.papermc.paper.threadedregions", ready = "probe is off" }
    assert_contains(game.process:output(), "Folia has no one thread")
  end)
end
