-- Commands and logs in each loader's layout. None of these consoles has `execute store`.
local calls = require "mcrun.game.calls"
local scripted = require "_scripted"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local TRACE =
  "java.lang.IllegalStateException: boom\n\tat a.B.c(B.java:1)\nCaused by: a.D\n\t... 3 more"

local function outcome(server, line)
  return calls.command(server.side, line).outcome
end

for _, name in ipairs(text.sorted_keys(scripted.KINDS)) do
  test(name .. ": outcomes and exact output", function()
    local server = scripted.open(name, {
      ["setblock 0 0 0 stone"] = "Changed the block at 0, 0, 0",
      ["setblock 0 0 0 air"] = "Could not set the block",
      ["setblock 0 999 0 air"] = "That position is out of this world!",
      ["kill @e"] = "No entity was found",
      ["tp @e 0 0 0"] = "No entity was found",
      ["home"] = "Tester has no home",
      ["quiet"] = function() end,
      ["seed"] = function(server)
        server:log("<Eve> No player was found", { thread = "Async Chat Thread - #0" })
        server:log("[Not Secure] <Eve> x<--[HERE]")
        server:log("[Eve: Set the time to 0]")
        server:log("Eve left the game")
        server:log("Can't keep up!", { level = "WARN" })
        server:log("Seed: [7]\nsecond line")
      end,
    })
    assert_eq(outcome(server, "/setblock 0 0 0 stone"), "ok")
    assert_eq(outcome(server, "setblock 0 0 0 air"), "unchanged")
    assert_eq(outcome(server, "setblock 0 999 0 air"), "failed")
    assert_eq(outcome(server, "kill @e"), "unchanged")
    assert_eq(outcome(server, "tp @e 0 0 0"), "failed")
    assert_eq(outcome(server, "misspelt"), "invalid")
    -- It fits "%s has %s %s", which is the success of another command.
    assert_eq(outcome(server, "home"), "unknown")
    assert_eq(server.handle:try "quiet", { outcome = "unknown", output = "" })
    assert_eq(server.handle:try "seed", { outcome = "ok", output = "Seed: [7]\nsecond line" })
  end)

  test(name .. ": the log has messages, levels and whole traces, and no markers", function()
    local server = scripted.open(name, { seed = "Seed: [7]" }, { "Preparing level" })
    server:log("It broke\n" .. TRACE, { level = "ERROR" })
    server.handle:command "seed"
    assert_eq(server.handle:log(), "It broke\n" .. TRACE .. "\nSeed: [7]")
    local lines = calls.get(server.side, "/log/tail").lines
    assert_match(
      lines[1].message,
      (server.kind.is_unknown_layout and "" or "^") .. "Preparing level$"
    )
    assert_contains(lines[2], { level = "ERROR", message = "It broke", throwable = TRACE })
    assert_eq(server.side.log:after(0)[1].entry, lines[2])
    assert_eq(#lines, 3)
    assert_not_contains(server.output:tail(), "mcrun:")
  end)
end

test("what other threads and loggers write meanwhile is logged, but is no output", function()
  local server = scripted.open("forge", {
    seed = function(server)
      server:log("No player was found", { thread = "Worker-Main-1" })
      server:log("Test failed\nof a mod", { logger = "examplemod/" })
      server:log("Seed: [7]")
    end,
  })
  assert_eq(server.handle:try "seed", { outcome = "ok", output = "Seed: [7]" })
  assert_eq(server.handle:log(), "No player was found\nTest failed\nof a mod\nSeed: [7]")
end)

test("mcrun's own questions hide nothing but their answers", function()
  local server = scripted.open("paper", {
    ["minecraft:list uuids"] = "There are 0 of a max of 20 players online: ",
    ["minecraft:time query gametime"] = function(server)
      server:log("[Shop] Wares: 3\nand more")
      server:log("The time is 7\n" .. TRACE)
    end,
  })
  local status = server.handle:status()
  assert_contains(status, { players = 0, maxPlayers = 20, gameTime = 7 })
  assert_eq(status.frozen, nil)
  assert_eq(server.handle:log(), "[Shop] Wares: 3\nand more\n" .. TRACE)
end)

test("a mod's block is known once a command has named it, and never guessed", function()
  local place = "execute in minecraft:overworld if block 1 2 3 "
  local server = scripted.open("forge", {
    ["setblock 1 2 3 mymod:ore"] = "Changed the block at 1, 2, 3",
    [place .. "minecraft:air"] = "Test failed",
    [place .. "mymod:ore run scoreboard players list mcrun.is.1"] = "mcrun.is.1 has no scores to show",
  })
  local query = { x = 1, y = 2, z = 3 }
  local asked = task.spawn(calls.get, server.side, "/world/block", query)
  asked:finish()
  assert_contains(asked.results[2], { kind = "unsupported" })
  server.handle:command "setblock 1 2 3 mymod:ore"
  local found = calls.get(server.side, "/world/block", query)
  assert_eq(found, { block = "mymod:ore", dim = "minecraft:overworld", pos = "1,2,3" })
end)

test("a place that is not loaded has no block", function()
  local server = scripted.open("vanilla", {
    ["execute in minecraft:overworld if block 1 2 3 minecraft:air"] = "That position is not loaded",
  })
  assert_raises(function()
    server.handle:block(1, 2, 3)
  end, "That position is not loaded; 'forceload add'")
end)

test("a server without tick or data says unsupported", function()
  local handle =
    scripted.open("vanilla 1.12", { ["list uuids"] = "There are 1/20 players online:\nA" }).handle
  for _, method in ipairs { "freeze", "data", "player", "game_time" } do
    local asked = task.spawn(handle[method], handle, "A")
    asked:finish()
    assert_contains(asked.results[2], { kind = "unsupported" }, method)
  end
end)

test("a line satisfies one wait", function()
  local server = scripted.open("vanilla", {})
  server:log("once")
  assert_eq(server.handle:wait_log "once", "once")
  assert_raises(function()
    server.handle:wait_log("once", { timeout = 0.01 })
  end, "an earlier wait has used the line")
end)

test("a plugin's command that throws, prints its usage or answers in red has not worked", function()
  local server = scripted.open("paper", {
    throws = function(server)
      server:log("Command exception: /throws\n" .. TRACE, { level = "ERROR" })
    end,
    usage = "Usage: /usage <player>",
    red = "\27[91mYou may not\27[0m",
  })
  assert_eq(outcome(server, "throws"), "failed")
  assert_eq(outcome(server, "usage"), "invalid")
  assert_eq(server.handle:try "red", { outcome = "failed", output = "You may not" })
end)

test("a plugin's command whose outcome is unknown gets a note, once", function()
  local notes = {}
  require("mcrun.core.timeline").listen(function(event)
    notes[#notes + 1] = event.kind == "note" and event.message or nil
  end)
  local commands =
    { ["warp nowhere"] = "No such warp", ["say hi"] = "[Server] hi", seed = "Seed: [7]" }
  local server = scripted.open("paper", commands)
  for _, line in ipairs { "seed", "say hi", "warp nowhere", "warp nowhere" } do
    server.handle:command(line)
  end
  assert_eq(#notes, 1)
  assert_contains(notes[1], "cannot tell whether 'warp nowhere' worked")
end)

test("Folia's feedback comes after the command has returned", function()
  local server = scripted.open("folia", {
    ["setblock 0 0 0 air"] = function(server)
      task.spawn(function()
        task.sleep(0.01)
        server:log("<Eve> Changed the block at 0, 0, 0")
        server:log("That position is not loaded")
      end)
    end,
  })
  assert_eq(outcome(server, "setblock 0 0 0 air"), "failed")
end)

test("a line break cannot smuggle in a second command", function()
  local server = scripted.open("vanilla", {})
  for _, line in ipairs { "say a\nstop", "say a\rstop", "say \0" } do
    assert_raises(function()
      server.handle:command(line)
    end, "one line")
  end
  assert_not_contains(table.concat(server.received, " "), "say")
end)

test("a command that takes too long leaves the next one its own output", function()
  local release = false
  local server = scripted.open("vanilla", { seed = "Seed: [7]", slow = "Test failed" })
  local write, queued = server.process.write, {}
  function server.process.write(process, bytes)
    queued[#queued + 1] = bytes
    if release then
      write(process, table.concat(queued))
      queued = {}
    end
  end
  assert_raises(function()
    probe.post(server.handle, "/command", { cmd = "slow" }, { timeout = 0.01 })
  end, "no reply within 10 ms")
  release = true
  assert_eq(server.handle:try "seed", { outcome = "ok", output = "Seed: [7]" })
end)

test("a console that cannot repeat a marker is refused at once", function()
  local vanilla = scripted.KINDS.vanilla
  local everything_unknown = setmetatable({}, {
    __index = function(_, line)
      return function(server)
        vanilla.unknown(server, line)
      end
    end,
  })
  local opened = task.spawn(scripted.open, "vanilla", everything_unknown)
  opened:finish()
  assert_eq(opened.results[2].kind, "environment")
  assert_contains(opened.results[2].message, "knows neither")
end)

test("a server that ends during a command has not answered it", function()
  local server = scripted.open("vanilla", {
    seed = function(server)
      server.process.code = 1
      server:log("Seed: [7]")
    end,
  })
  assert_raises(function()
    server.handle:try "seed"
  end, "the server ended before it had answered")
end)

test("the mods are those that the log lists", function()
  local listing = { "Loading 2 mods:\n\t- examplemod 1.2.0\n\t- minecraft 1.21.1" }
  assert_eq(scripted.open("fabric in development", {}, listing).handle:mods(), {
    { id = "examplemod", version = "1.2.0" },
    { id = "minecraft", version = "1.21.1" },
  })
  assert_eq(#scripted.open("vanilla", {}).handle:mods(), 0)
end)

test("a later run of a warm game asks nothing again, and knows what the start said", function()
  local notes = {}
  local startup =
    { "Loading 1 mods:\n\t- examplemod 1.2.0", "Starting minecraft server version 1.21.1" }
  scripted.open("fabric in development", {}, startup, notes)
  local warm = scripted.open("fabric in development", {}, {}, json.decode(json.encode(notes)))
  assert_eq(warm.received, {})
  assert_eq(warm.handle:mods(), { { id = "examplemod", version = "1.2.0" } })
  assert_eq(warm.handle:status().version, "1.21.1")
end)

test("output that is cut anywhere gives the same entries", function()
  local harness = require "../_harness"
  math.randomseed(harness.SEED)
  local server = scripted.open("neoforge", {})
  local whole, expected = {}, {}
  for index = 1, harness.ROUNDS do
    expected[index] = "m" .. harness.awkward_text():gsub("[\r\n]", "")
    whole[index] = server.kind.prefix("INFO", "a/b] c") .. expected[index] .. "\r\n"
  end
  local bytes, at = table.concat(whole), 1
  while at <= #bytes do
    local length = math.random(200)
    server.output:write(bytes:sub(at, at + length - 1))
    at = at + length
  end
  assert_eq(server.handle:log(), table.concat(expected, "\n"))
end)
