-- Old versions number blocks and entities in their own ways. The server is the stand-in puppet.js.
local senses = require "../senses/_support"
local support = require "_support"

local RELEASES = os.getenv("MCRUN_SOAK") and { "1.8.8", "1.12.2", "1.16.5" } or { "1.8.8" }

local addresses

before_all(function()
  addresses = senses.node_server("puppet.js", RELEASES)
end)

for _, release in ipairs(RELEASES) do
  test("the ground and the entities of " .. release .. " are drawn", function()
    local player = bot { name = "Notch", address = addresses[release], version = release }
    for _, map in ipairs { false, { size = 32, markers = false } } do
      local picture = support.view { side = player, map = map }
      local width, height = picture:size()
      assert(picture:pixel(width // 2, height * 9 // 16) ~= 0xFF202428)
    end
    player:look_at(8.5, player:position().y + 1, 6.5)
    record(release, { side = player, motion = true }, function()
      player:command("entities")
    end)
  end)
end
