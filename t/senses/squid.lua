-- Against flying-squid, a whole server that others wrote. From 1.20.2 it cannot spawn a player.
local support = require "_support"

local RELEASES = os.getenv("MCRUN_SOAK") and { "1.8.8", "1.12.2", "1.16.5", "1.20.1" }
  or { "1.12.2" }

for _, release in ipairs(RELEASES) do
  test("flying-squid " .. release .. ": one player sees and strikes another", function()
    local address = support.node_server("../servers/node/squid.js", { release })[release]
    local ann = bot { name = "Ann", address = address }
    local bob = bot { name = "Bob", address = address }
    bob:command("gamemode survival")
    -- It may repeat a newcomer's first position, which undoes a teleport.
    wait_until(function()
      ann:command("tp Bob Ann")
      return ann:entities({ type = "player", name = "Bob", radius = 2 })[1]
    end)
    ann:attack { name = "Bob" }
    wait_until(function()
      assert_eq(bob:vitals().health, 19)
    end)
  end)
end
