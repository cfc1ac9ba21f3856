-- A shop plugin: buying, a permission, and two races. SANDBOX_BUG=dupe makes the races fail.
test_defaults { isolate = "player", tags = "shop" }

local function customer(player, emeralds)
  server:command(("give %s emerald %d"):format(player.name, emeralds))
  player:command("shop")
  return player:wait_window { title = "Shop" }
end

local function buy_sword(shop)
  return function()
    shop:click { name = "Diamond Sword" }
  end
end

local function swords(player)
  return player:inventory():count("diamond_sword")
end

after_each(function()
  server:command("shop stock unlimited")
end)

test("a purchase is paid for, and outlasts a rejoin", function()
  customer(client, 7):click { name = "Diamond Sword" }
  client:wait_chat("Bought Diamond Sword")
  client:rejoin()
  assert_contains(server:inventory(client.name), { item = "minecraft:emerald", count = 2 })
  assert_eq(swords(client), 1)
end)

test("only an operator sets the stock", function()
  client:set_op(false)
  client:command("shop stock 99")
  client:wait_chat("You may not manage the shop")
end)

test("a double click is not two swords for the price of one", { tags = "race" }, function()
  local shop = customer(client, 5)
  together(buy_sword(shop), buy_sword(shop))
  assert_eq(swords(client), 1)
end)

test("two players cannot both have the last sword", { tags = "race" }, function()
  local rival = bot {}
  server:command("shop stock 1")
  together(buy_sword(customer(client, 5)), buy_sword(customer(rival, 5)))
  assert_eq(swords(client) + swords(rival), 1)
end)
