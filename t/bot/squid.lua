-- Against flying-squid, a server that owes nothing to Minestom or to mcrun.
local support = require "_support"

for _, release in ipairs { "1.20.1", "1.20.4", "1.21.4" } do
  test("flying-squid " .. release, function()
    local undecodable = support.watch("undecodable")
    local address = support.node_server("squid.js", { release })[release]
    local ann, ben =
      bot { name = "Ann", address = address }, bot { name = "Ben", address = address }
    assert_eq(ann:status().version, release)

    ann:chat("hello")
    assert_eq(ben:wait_chat("hello"), "<Ann> hello")
    ann:wait_chat("hello", { echo = true })
    assert_not_contains(ann:messages(), "hello")

    -- Players spawn at random, so the ledge goes beside wherever Ann stands.
    local at = ann:position()
    local x, z = math.floor(at.x) + 2, math.floor(at.z)
    assert_eq(ann:block(x, 4, z).name, "minecraft:grass_block")
    ann:command(("setblock %d 5 %d stone"):format(x, z))
    wait_until(function()
      assert_eq(ann:block(x, 5, z).name, "minecraft:stone")
    end)
    ann:walk_to(x + 0.5, 6, z + 0.5)
    assert_near(ann:position().y, 6, 1e-6)

    ann:command(("tp %d 5 %d"):format(x, z + 3))
    wait_until(function()
      assert_near(ann:position(), { x = x + 0.5, y = 5, z = z + 3.5 }, 1e-6)
    end)
    assert_eq(undecodable, {})
  end)
end
