-- Identities and races.
local seen = {}

for round = 1, 2 do
  test(
    "an isolated player is new, alone and an operator: " .. round,
    { isolate = "player" },
    function()
      assert(not seen[client.name] and client.name ~= "Tester")
      seen[client.name] = true
      assert_eq(server:players(), { client.name })
      assert_eq(server:inventory(client.name), {})
      client:command("give @s stone")
      client:wait_item("stone")
      assert_match(bot({}).name, "^Tester_")
    end
  )
end

test("then the usual one is back, and the others are no operators", function()
  assert_eq(server:players(), { "Tester" })
  for name in pairs(seen) do
    assert_eq(server:try("deop " .. name).outcome, "unchanged")
  end
end)

test("a rejoin keeps the identity, and set_op its rights", function()
  local ann = bot { name = "Ann" }
  local uuid = server:data("Ann", "UUID")
  ann:set_op(true)
  ann:rejoin()
  server:wait_log("Ann left the game")
  assert_eq(server:data("Ann", "UUID"), uuid)
  ann:quit()
  ann:rejoin()
  ann:command("time query gametime")
  ann:wait_chat("The time is")
end)

test("together sends without waiting, and all in one tick", function()
  assert_eq(server:try("deop Ann").outcome, "unchanged")
  local players, ask = { client, bot { op = true } }, {}
  for index, player in ipairs(players) do
    ask[index] = function()
      for _ = 1, 5 do
        player:command("time query gametime")
      end
      return index
    end
  end
  assert_eq({ together(table.unpack(ask)) }, { 1, 2 })
  for _, player in ipairs(players) do
    local times = {}
    for time in player:messages():gmatch("The time is (%d+)") do
      times[#times + 1] = time
    end
    assert_eq({ #times, times[5] }, { 5, times[1] })
  end
end)

test("an answer is there afterwards, a refusal is raised, and a player may leave", function()
  local guest = bot {}
  guest:command("shop")
  local shop = guest:wait_window()
  local click = together(function()
    local unanswered = shop:click { name = "Golden Apple" }
    assert_raises(function()
      return unanswered.cancelled
    end, "no answer until")
    return unanswered
  end)
  assert_contains(click, { cancelled = true, slot = 15 })
  assert_raises(function()
    together(function()
      shop:click { slot = 400 }
    end)
  end, "has no slot 400")
  assert_raises(function()
    together(function()
      together(print)
    end)
  end, "inside another")
  together(function()
    shop:click { name = "Golden Apple" }
    guest:chat("goodbye")
    guest:quit()
  end, function()
    client:look_at(0, 39, 0)
  end)
  server:wait_log(guest.name .. " left the game")
end)

test("a limit on tick times can fail", function()
  assert(server:assert_tick_times({ max = 60000 }).count > 0)
  assert_raises(function()
    server:assert_tick_times { max = 0, p50 = 60000 }
  end, "the ticks took too long: the max")
  assert_raises(function()
    server:assert_tick_times {}
  end, "needs a limit")
end)
