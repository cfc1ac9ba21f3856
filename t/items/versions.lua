-- The item formats and the window rules of each version, against the stand-in in storeroom.js.
local FOLDER = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")

-- One release for each form of items and clicks; a soak takes one for each protocol number.
-- stylua: ignore
local RELEASES = os.getenv("MCRUN_SOAK") and {
  "1.8.8", "1.12.2", "1.16.5", "1.18.2", "1.19.4", "1.20.1", "1.20.2", "1.20.4", "1.20.6", "1.21.1",
  "1.21.3", "1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11", "26.1",
} or { "1.8.8", "1.16.5", "1.20.1", "1.21.1", "1.21.3", "26.1" }
local OFF_HAND_PROTOCOL, PAGES_PROTOCOL = 107, 756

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
  if protocol >= PAGES_PROTOCOL then
    assert_eq(player:write_book({ pages = { "Dear diary" } }).book.pages, { "Dear diary" })
    assert_eq(player:write_book({ pages = { "The end" }, title = "Life" }).name, "Life")
  else
    probe.post(player, "/action/inventory", { op = "write-book", pages = { "" } }, { status = 501 })
  end
end

for _, release in ipairs(RELEASES) do
  test("items, windows and hands in " .. release, function()
    local player = join(release)
    check_stacks(player)
    check_windows(player)
    check_hands(player, player:status().protocol)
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

test("the server picks a block, in the versions in which it does", function()
  local body = { pos = { 9, -1, 8 } }
  assert_eq(probe.post(join("26.1"), "/action/pick", body).data.held.id, "minecraft:stone")
  probe.post(join("1.21.3"), "/action/pick", body, { status = 501 })
end)

test("a block that the server keeps is a refusal", function()
  local player = join()
  assert_raises(function()
    player:mine(10, player:position().y - 1, 8, { item = "golden_pickaxe" })
  end, "did not let the player break minecraft:stone")
end)
