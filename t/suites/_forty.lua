-- Forty tests that build, score and fill inventories. `--set shared=1` takes their isolation out.
local is_shared = params.shared ~= nil
test_defaults { isolate = not is_shared and "player" }

local common

before_all(function()
  server:try("scoreboard objectives remove built")
  server:command("scoreboard objectives add built dummy")
  common = is_shared and arena {}
end)

for number = 1, 40 do
  test("builder " .. number, function()
    local room, name = common or arena {}, client.name
    for x = 0, 7 do
      assert_eq(room:block(x, 0, 0).name, "minecraft:air")
    end
    assert_eq({ room:entities(), server:inventory(name), server:score(name, "built") }, { {}, {} })
    assert_eq({ server:gamerule("keep_inventory", true), server:status().frozen }, { false, false })

    room:fill({ 0, 0, 0 }, { number % 8, 0, 0 }, "bricks")
    room:command("summon pig ~4 ~ ~4")
    server:command(("scoreboard players add %s built %d"):format(name, number))
    server:command(("give %s bread %d"):format(name, number))
    server:freeze()

    assert_eq(room:block(number % 8, 0, 0).name, "minecraft:bricks")
    assert_eq({ #room:entities(), server:score(name, "built") }, { 1, number })
    assert_eq(client:inventory():count("bread"), number)
  end)
end
