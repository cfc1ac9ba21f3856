test("joins are paced, and every bot is a player of its own", function()
  server:status()
  local began = now()
  local swarm = bots(5, { name = "Ant", rate = 20 })
  assert(now() - began >= 0.2)
  assert_eq({ #swarm, swarm.joins.count, swarm[5].name }, { 5, 5, "Ant5" })
  assert_contains(server:command("list"), "Ant3")
  local names = swarm:each(function(player, index)
    player:chat("I am " .. index)
    player:wait_chat("I am " .. index % 5 + 1)
    return player.name
  end)
  assert_eq(names, { "Ant1", "Ant2", "Ant3", "Ant4", "Ant5" })
  swarm:quit()
  wait_until(function()
    assert_not_contains(server:command("list"), "Ant")
  end)
end)

test("a line that a swarm hears is on the timeline once, and again when it is repeated", function()
  local recorded = 0
  require("mcrun.core.timeline").listen(function(event)
    local is_ours = event.kind == "chat" and event.side:find "^Moth" and event.text:find "lamp"
    recorded = recorded + (is_ours and 1 or 0)
  end)
  local swarm = bots(4, { name = "Moth" })
  for round = 1, 2 do
    server:command("say lamp")
    swarm:each(function(player)
      player:wait_chat("lamp")
    end)
    assert(recorded >= round)
  end
  -- A second may end between two of them.
  assert(recorded <= 4)
end)

test("a block that changes for one bot stays as it was for another", function()
  local swarm = bots(2)
  server:command("execute in the_nether run tp " .. swarm[2].name .. " 0.5 40 8.5")
  server:command("setblock 3 41 3 gold_block")
  defer(function()
    server:command("setblock 3 41 3 air")
  end)
  assert_eq(swarm[1]:block(3, 41, 3).name, "minecraft:gold_block")
  assert_eq(swarm[1]:block(19, 41, 3).name, "minecraft:air")
  assert_eq(swarm[2]:block(3, 41, 3).name, "minecraft:air")
end)

test("percentiles are samples, by rank", function()
  local latency = bots(2):measure(function(_, index, round)
    if index == 2 and round == 10 then
      sleep(0.3)
    end
  end, { rounds = 10 })
  assert_eq(latency.count, 20)
  assert(latency.min <= latency.p50 and latency.p95 < 0.3)
  assert(latency.p99 >= 0.3 and latency.max == latency.p99 and latency.mean >= 0.015)
  assert_match(tostring(latency), "^20 samples: p50 ")
end)

test("the first failure names its bot, and stops the others", function()
  local swarm, stopped = bots(3, { name = "Bee" }), 0
  assert_raises(function()
    swarm:each(function(_, index)
      local _ <close> = setmetatable({}, {
        __close = function()
          stopped = stopped + 1
        end,
      })
      sleep(index == 2 and 0.01 or 600)
      assert_eq(index, 0)
    end)
  end, "Bee2: ")
  wait_until(function()
    return stopped == 3
  end)
end)

test("a swarm that cannot join says why, and so does a misuse", function()
  for expected, call in pairs {
    ["16 ASCII characters"] = { 2, { name = "A_name_that_is_too_long" } },
    ["whole number from 1, not 0"] = { 0 },
    ["whole number from 1, not 1.5"] = { 1.5 },
    ["above 0"] = { 1, { rate = 0 } },
    ["no option 'rat'"] = { 1, { rat = 1 } },
  } do
    assert_raises(function()
      bots(table.unpack(call))
    end, expected)
  end
end)
