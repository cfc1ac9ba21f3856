-- The item formats and the window rules of each version, against the stand-in in storeroom.js.
local support = require "_support"

local FOLDER = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")

local IS_SOAK = os.getenv("MCRUN_SOAK")
-- A soak takes one release for each protocol number. Otherwise the oldest and the newest play the
-- whole suite, and the others only the tests that name them.
-- stylua: ignore
local RELEASES = IS_SOAK and {
  "1.8.8", "1.12.2", "1.16.5", "1.18.2", "1.19.4", "1.20.1", "1.20.2", "1.20.4", "1.20.6", "1.21.1",
  "1.21.3", "1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11", "26.1",
} or { "1.8.8", "1.12.2", "1.21.1", "1.21.3", "26.1" }
local OFF_HAND_PROTOCOL, FLAT_PROTOCOL = 107, 393

local addresses, joins = {}, 0

before_all(function()
  local command = { "node", FOLDER .. "storeroom.js", table.unpack(RELEASES) }
  command.ready = "READY ([0-9 ]+)$"
  local next_port = spawn(command).ready:gmatch("%d+")
  for _, release in ipairs(RELEASES) do
    addresses[release] = "127.0.0.1:" .. next_port()
  end
end)

local function join(release)
  joins = joins + 1
  local player = bot { name = "Keeper" .. joins, address = addresses[release or "1.21.3"] }
  player:command("stock")
  return player
end

local function check_stacks(player)
  local inventory = player:inventory()
  assert_contains(inventory:find("orange_wool"), { name = "Orange Wool", count = 10, slot = 36 })
  local sword = inventory:find { lore = "blue" }
  assert_contains(sword, { id = "minecraft:diamond_sword", name = "[Sting]", damage = 7 })
  assert_eq({ sword.maxDamage, sword.maxCount }, { 1561, 1 })
  assert_eq(sword.lore, { "Glows blue", "42" })
  assert_eq(sword.enchantments, { ["minecraft:sharpness"] = 3 })
  local tales = { title = "Tales", author = "Ann", pages = { "One", "Two" } }
  assert_eq(inventory:find({ name = "Tales" }).book, tales)
  assert_eq(inventory:find("writable_book").book, { pages = { "{draft}" } })
end

local function check_windows(player)
  player:command("chest")
  local window = player:wait_window { title = "Store", type = "generic_9x1" }
  assert_eq(window:deposit { item = "orange_wool", count = 3 }, 3)
  assert_eq(window:withdraw("stick"), 5)
  assert_eq({ window:count("orange_wool"), window:count("stick") }, { 3, 0 })
  assert_eq(window:carried(), nil)
  player:command("audit")
  player:wait_chat("audit 3,1,7,1,1,1,5")
  assert_eq(window:click("orange_wool").cancelled, false)
  assert_eq(window:click({ slot = 8 }).cancelled, false)
  player:command("menu")
  assert_eq(window:click({ name = "[Sting]" }).cancelled, true)
  window:close()
end

local function check_hands(player, protocol)
  player:drop()
  assert_eq(player:held().count, 6)
  player:select(1)
  assert_raises(function()
    player:drop()
  end, "did not let the player drop")
  assert_eq(player:held().name, "[Sting]")
  player:use_item()
  assert_contains(player:messages(), "using\nreleased")
  player:punch()
  player:punch(9, player:position().y - 1, 8)
  assert_contains(player:messages(), "swung\nstarted\nswung\nstopped")
  -- 1.5 * 30 / (12 + 2)
  assert_eq(player:mine(9, player:position().y - 1, 8, { item = "golden_pickaxe" }).ticks, 4)
  if protocol >= OFF_HAND_PROTOCOL then
    assert_eq(player:equip({ item = "stick", to = "off_hand" }).slot, 45)
  end
  player:equip("writable_book")
  assert_eq(player:write_book({ pages = { 'Dear "diary"' } }).book.pages, { 'Dear "diary"' })
  assert_eq(player:write_book({ pages = { "The end" }, title = "Life" }).name, "Life")
end

local function check_stations(player, protocol)
  player:command("stash diamond 3")
  player:command("visit anvil")
  local addition = { item = "diamond", count = 2 }
  local sword =
    player:window():forge { input = "diamond_sword", addition = addition, name = "Zoë" }
  assert_eq({ sword.name, sword.damage }, { "Zoë", 5 })
  assert_eq(player:inventory():count("diamond"), 1)
  player:window():close()
  if protocol >= FLAT_PROTOCOL then
    player:command("box")
    local sticks, inner = table.unpack(player:held().contents)
    assert_contains(sticks, { id = "minecraft:stick", count = 5, slot = 0 })
    assert_contains(inner, { name = "[Sting]", damage = 7, slot = 2 })
  end
end

for _, release in ipairs(IS_SOAK and RELEASES or { "1.8.8", "26.1" }) do
  test("items, windows and hands in " .. release, function()
    local player = join(release)
    check_stacks(player)
    check_windows(player)
    check_hands(player, player:status().protocol)
    check_stations(join(release), player:status().protocol)
  end)
end

test("components whose layouts the pack corrects", function()
  local function sent(release, name, hex)
    local player = join(release)
    player:command(("component %s %s"):format(name, hex))
    return player:held().components[name]
  end
  assert_eq(sent("1.21.1", "potion_contents", "01180000").potionId, 24)
  assert_eq(
    sent("1.21.1", "food", "043f80000000400000000001030114000101003f000000").effects[1].probability,
    0.5
  )
  assert_eq(sent("1.21.3", "custom_model_data", "2a"), 42)
  assert_eq(sent("26.1", "jukebox_playable", "03"), { songId = 2 })
  -- And the same as Minestom writes them.
  assert_contains(sent("26.1", "jukebox_playable", "0103"), { songId = 2 })
  assert_eq(sent("26.1", "bees", "010b0a000102").bees[1].type, 11)
  assert_eq(sent("26.1", "bees", "010a000102").bees[1].minTicksInHive, 2)
end)

test("a slot that cannot be decoded is an error to read until it is set again", function()
  local player = join()
  player:command("spoil")
  assert_raises(function()
    player:inventory()
  end, "slot 9 is unknown, since the packet set_slot could not be decoded")
  assert_eq(player:held().count, 10)
  player:command("mend")
  assert_eq(#player:inventory(), 4)
end)

test("so is a window whose contents cannot be", function()
  local player = join()
  player:command("chest")
  player:command("spoil_chest")
  assert_eq(player:window().title, "Store")
  assert_raises(function()
    player:window():count("stick")
  end, "the packet window_items could not be decoded")
  assert_raises(function()
    player:window():click("stick")
  end, "UNDECODABLE")
end)

test("a mod's window and item are known by their numbers", function()
  local player = join()
  player:command("modded")
  local window = player:window()
  assert_eq({ window.type, window.size }, { "unknown:99", 9 })
  assert_eq(window:withdraw("unknown:30000"), 2)
end)

test("a locator follows a menu that is opened again a tick after the click", function()
  local player = join()
  player:command("pages")
  for page = 2, 3 do
    assert(player:window():click({ name = "Next" }).cancelled)
    player:wait_window { title = "Page " .. page }
  end
end)

test("an item's own tool rules set its speed", function()
  local player = join()
  player:command("drill")
  assert_near(player:mine(9, player:position().y - 1, 8).ticks, 5.5, 0.5)
end)

local function pick(player)
  local body = { pos = { 9, player:position().y - 1, 8 } }
  return probe.post(player, "/action/pick", body).data.held.id
end

test("the server picks a block, or before 1.21.4 the player does", function()
  assert_eq(pick(join("26.1")), "minecraft:stone")
  for _, release in ipairs { "1.12.2", "1.21.3" } do
    local player = join(release)
    assert_eq(pick(player), "minecraft:orange_wool")
    player:command("stash stone 1")
    assert_eq(pick(player), "minecraft:stone")
    player:select(1)
    assert_eq(pick(player), "minecraft:stone")
    assert_eq(player:held().slot, 36)
  end
  local player = join("1.8.8")
  player:command("creative")
  assert_eq({ pick(player), player:held().slot }, { "minecraft:stone", 40 })
  probe.post(player, "/action/pick", { entityId = 7 }, { status = 501 })
end)

test("before 1.13 it trades through plugin channels, and pays by hand", function()
  for _, release in ipairs { "1.8.8", "1.12.2" } do
    local player = join(release)
    player:command("stash emerald 3")
    player:command("stash book 2")
    player:command("visit merchant")
    local window = player:wait_window { type = "merchant" }
    local second = { secondPrice = { id = "minecraft:book" }, uses = 1, maxUses = 7 }
    assert_contains(window:trades()[2], second)
    assert_eq(window:trade("name_tag").name, "Rex")
    support.refuses(
      "it costs 2 minecraft:emerald and 1",
      window,
      "trade",
      { item = "name_tag", timeout = 0.1 }
    )
    assert_eq({ player:inventory():count("emerald"), player:inventory():count("book") }, { 1, 1 })
  end
end)

test("one recipe takes two kinds of planks", function()
  local player = join()
  player:command("stash oak_planks 1")
  player:command("visit table")
  support.refuses("lacks minecraft:oak_planks", player, "craft", { item = "stick", timeout = 0 })
  player:command("stash birch_planks 1")
  assert_eq(player:craft("stick").count, 4)
  assert_eq(player:inventory():count("birch_planks"), 0)
end)

---What the refusal of a dig that is given no time says that it would take.
local function ticks_for(player, block, tool)
  player:command("put " .. block)
  player:command("hold " .. tool)
  local body = { pos = { 9, player:position().y, 8 }, timeoutMs = 0 }
  local reply = probe.post(player, "/action/mine", body, { status = 504 })
  return tonumber(reply.json.error.message:match("takes (%d+) ticks"))
end

-- The figures are hardness * 30 / speed, or * 100 without the right tool, rounded up.
test("hardness and tools are those of the version", function()
  local old, new = join("1.12.2"), join("26.1")
  assert_eq(
    { ticks_for(old, "piston", "iron_pickaxe"), ticks_for(new, "piston", "stick") },
    { 15, 45 }
  )
  assert_eq(
    { ticks_for(old, "sponge", "iron_hoe"), ticks_for(new, "sponge", "iron_hoe") },
    { 18, 3 }
  )
  assert_eq(ticks_for(join("1.21.1"), "brewing_stand", "stick"), 50)
  assert_eq(ticks_for(new, "brewing_stand", "stick"), 15)
end)

test("the server's block tags say what a tool is good for", function()
  local player, other = join(), join()
  player:command("tag oak_planks")
  other:command("tag oak_planks")
  other:quit()
  assert_eq(ticks_for(player, "oak_planks", "diamond_pickaxe"), 8)
  assert_eq(ticks_for(player, "stone", "diamond_pickaxe"), 150)
  player:command("spoil_tags")
  probe.post(player, "/action/mine", { pos = { 9, player:position().y, 8 } }, { status = 501 })
end)

test("the player's attributes change its speed", function()
  local player = join()
  player:command("attribute block_break_speed 0.5")
  assert_eq(ticks_for(player, "obsidian", "diamond_pickaxe"), 375)
  player:command("attribute mining_efficiency 8")
  assert_eq(ticks_for(player, "obsidian", "diamond_pickaxe"), 188)
  player:command("flood")
  player:command("attribute submerged_mining_speed 0.75")
  assert_eq(ticks_for(player, "obsidian", "diamond_pickaxe"), 250)
end)

test("a block that the server keeps is a refusal", function()
  local player = join()
  assert_raises(function()
    player:mine(10, player:position().y - 1, 8, { item = "golden_pickaxe" })
  end, "did not let the player break minecraft:stone")
end)
