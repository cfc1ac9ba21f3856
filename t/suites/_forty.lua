-- Forty tests that build, score and fill inventories. `--set shared=1` takes their isolation out.
-- Each does more than the one before it, so in the order written they pass even then.
local is_shared = params.shared ~= nil
test_defaults { isolate = not is_shared and "player" }

local SIZE = { 41, 2, 2 }
local common

before_all(function()
  server:try("scoreboard objectives remove built")
  server:command("scoreboard objectives add built dummy")
  server:command("clear @a")
  common = is_shared and arena { size = SIZE }
end)

for number = 1, 40 do
  test("builder " .. number, function()
    local room, name = common or arena { size = SIZE }, client.name
    local bread = client:inventory():count("bread")
    assert_eq(room:block(number, 0, 0).name, "minecraft:air")
    assert(bread < number and (server:score(name, "built") or 0) < number)
    assert_eq({ server:gamerule("keep_inventory", true), server:status().frozen }, { false, false })

    room:fill({ 0, 0, 0 }, { number, 0, 0 }, "bricks")
    server:command(("scoreboard players set %s built %d"):format(name, number))
    server:command(("give %s bread %d"):format(name, number - bread))
    server:freeze()

    assert_eq(room:block(number, 0, 0).name, "minecraft:bricks")
    assert_eq(server:score(name, "built"), number)
    assert_contains(server:inventory(name), { item = "minecraft:bread", count = number })
  end)
end
