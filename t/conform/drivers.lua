-- conform on each driver, and what it leaves of the game.
local Game = require "../agent/_game"
local harness = require "../_harness"
local sides = require "mcrun.api.sides"
local support = require "_support"

local conform, routes = support.conform, support.routes

local function address()
  local options = sides.resolve(client).options
  return ("--address=%s:%d"):format(options.host, options.port)
end

local function player_name()
  return client:status().player
end

-- It has a server of its own, so it runs beside the first test.
local console_run

before_all(function()
  console_run = support.start { "--instance=sandbox", "--side=server", "--driver=console" }
end)

test("the Minestom adapter and the bot pass", function()
  local options = support.attached(address())
  client:quit()
  local run = conform(options):gives(0)
  assert_eq(routes(run.rows.server, "passed"), { "(guards)", table.unpack(server:status().routes) })
  assert_contains(routes(run.rows.server, "not declared"), "/loot")
  assert_contains(run:file("out/logs/conform.log"), "server, through probe")
  assert_contains(run.results.tests, { name = "server /world/block", verdict = "pass" })
  assert_eq(routes(run.rows.client, "not checked"), {
    "/action/dismount",
    "/action/eat",
    "/action/pick",
    "/action/respawn",
    "/action/sleep",
    "/action/sneak",
    "/action/spectate",
    "/action/wake",
    "/block/command-block",
    "/book/tail",
    "/packet/send",
    "/player/use_item",
    "/plugin/register",
    "/plugin/send",
    "/plugin/tail",
    "/quit",
    "/resource-packs",
    "/world/leave",
  })
end)

test("the console passes", function()
  local run = support.finish(console_run):gives(0)
  assert_eq(run.rows.client, nil)
  assert_eq(
    routes(run.rows.server, "passed"),
    { "/command", "/log/tail", "/mods", "/player/state", "/status", "/world/block" }
  )
end)

harness.soak_test("the 26.x server adapter passes on every route, with a fake player", function()
  local instance = { dir = "server", loader = "vanilla", gameVersion = "26.2", args = Game.args() }
  local run = conform {
    "--instance=game.json",
    "--client=none",
    files = { ["game.json"] = instance, ["server/eula.txt"] = "eula=true" },
  }
  local rows = run:gives(0).rows.server
  assert_eq(routes(rows, "not checked"), {}, run.output)
  assert_eq(routes(rows, "not declared"), { "/bedd/op" }, run.output)
  assert_eq(rows["/action/place"].result, "passed")
end)

test("the mod's known differences are reported as such", function()
  local rows = conform({ harness.stand_in("server").attach }):gives(0).rows.server
  assert_eq(
    routes(rows, "known difference"),
    { "(guards)", "/command", "/log/tail", "/world/block" }
  )
  assert_contains(rows["(guards)"].detail, "takes any Origin and Host")
  assert_eq(rows["/loot"].result, "not declared")
end)

harness.soak_test("a client in no world is checked as far as that goes", function()
  local rows = conform({ harness.stand_in("client").attach }):gives(0).rows.client
  assert_eq(routes(rows, "passed"), { "/mods", "/status" })
  assert_contains(rows["/chat/send"].detail, "the client is in no world")
end)

test("it says what it will touch, builds around what is there, and puts all back", function()
  local name = player_name()
  server:command(("execute in the_nether run tp %s -20.25 40 70.5"):format(name))
  server:command("gamemode creative " .. name)
  server:command("execute in the_nether run setblock -27 201 73 diamond_block")
  defer(function()
    server:command(("execute in overworld run tp %s 0.5 40 8.5"):format(name))
    server:command("gamemode survival " .. name)
  end)
  local before = server:player(name)

  local run = conform(support.attached("--player=" .. name)):gives(0, "inventory of " .. name)
  assert(run.output:find("puts back.*server, through"))
  assert_eq(routes(run.rows.server, "not checked"), {})
  local after = server:player(name)
  assert_eq({ after.pos, after.gamemode }, { before.pos, "CREATIVE" })
  assert_eq({ after.dimension, #server:inventory(name) }, { "minecraft:the_nether", 0 })
  assert_eq(
    server:block(-27, 201, 73, { dimension = "the_nether" }).name,
    "minecraft:diamond_block"
  )
  local sweep = "execute in the_nether run fill -32 202 72 -17 230 74 air"
  assert_eq(server:try(sweep).outcome, "unchanged")
  wait_until(function()
    assert_eq(server:try("execute if entity @e[type=!player]").outcome, "failed")
  end)
end)

test("an interrupted check puts all back", function()
  local name = player_name()
  local before = server:player(name).pos
  for _ = 1, harness.IS_SOAK and 30 or 1 do
    local since = mark()
    local run = support.start(support.attached("--player=" .. name))
    server:wait_log("Teleported " .. name, { since = since })
    run:signal("INT")
    run:finish():gives(130)
    assert_eq(server:player(name).pos, before)
    assert_eq(server:try("fill 0 200 0 15 204 15 air").outcome, "unchanged")
  end
end)

test("a player's items are left alone", function()
  local name = player_name()
  server:command(("give %s gold_block 5"):format(name))
  defer(function()
    server:command("clear " .. name)
  end)
  local run = conform(support.attached("--player=" .. name, "--filter=status|craft|inventory"))
  assert_contains(run:gives(0).rows.server["/craft"].detail, "needs an empty inventory")
  assert_contains(server:inventory(name)[1], { count = 5 })
end)

harness.soak_test("a player who is no operator is checked as far as that goes", function()
  local attach = address()
  client:quit()
  server:command("deop Tester")
  local rows = conform({ attach, "--filter=^/(chat/send|world/block)$" }):gives(0).rows.client
  assert_eq(routes(rows, "passed"), { "/chat/send" })
  assert_contains(rows["/world/block"].detail, "make the player an operator")
end)

test("nobody is acted on unasked, and nothing checked is not a pass", function()
  local run = conform(support.attached("--filter=^/action/")):gives(1, "--address HOST:PORT")
  assert_eq({ run.document.verdict, routes(run.rows.server, "passed") }, { "inconclusive", {} })
end)

test("a game that is not there, or a wrong option, is no pass", function()
  conform(support.attached("--side=client")):gives(2, "there is no client to check")
  conform(support.attached("--filter=no such route")):gives(2, "no test was selected")
  conform(support.attached("--player=@a")):gives(2, "--player takes a player's name")
  conform({ "sandbox" }):gives(2, "name an instance with --instance")
  conform({}):gives(2, "instance")
  conform({ "--probe=server=" .. support.probe().url }):gives(3, "refused the token")
end)
