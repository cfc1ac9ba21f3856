-- Against flying-squid, which writes its items with prismarine-item.
local SQUID = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "../servers/node/squid.js"

local RELEASES = os.getenv("MCRUN_SOAK")
    and { "1.8.8", "1.12.2", "1.16.5", "1.20.1", "1.20.4", "1.21.4" }
  or { "1.12.2" }

for _, release in ipairs(RELEASES) do
  test("it is given blocks and places one in " .. release, function()
    local squid = spawn { "node", SQUID, release, ready = "READY ([0-9]+)$" }
    local player = bot { name = "Mason", address = "127.0.0.1:" .. squid.ready:match("%d+") }
    player:command("give Mason gold_block 3")
    assert_eq(player:wait_item({ name = "Block of Gold", count = 3 }).id, "minecraft:gold_block")
    local feet = player:position()
    local placed = player:place(feet.x + 2, feet.y - 1, feet.z, { item = "gold_block" })
    assert_eq(placed.blockAfter, "minecraft:gold_block")
  end)
end
