-- Loops and conditions: builds two portals that carry the same name, and walks through one.

local function build_portal(x, name)
  server:command(("fill %d 40 0 %d 44 0 obsidian"):format(x, x + 3))
  server:command(("fill %d 41 0 %d 43 0 air"):format(x + 1, x + 2))
  local sign = 'oak_sign{front_text:{messages:["%s","","",""]}}'
  server:command(("setblock %d 41 0 %s"):format(x + 1, sign:format(name)))
  server:command(("setblock %d 41 0 fire"):format(x + 2))
end

test("a lit portal carries the player to its twin", function()
  for _, x in ipairs { 0, 20 } do
    build_portal(x, "alpha")
    wait_until(function()
      assert_eq(client:block(x + 1, 42, 0).name, "minecraft:nether_portal")
    end, { timeout = 2, message = "the frame lights up" })
  end

  -- An earlier test may have left the player anywhere.
  if math.abs(client:position().x) > 2 then
    server:command("tp " .. client.name .. " 0.5 40 8.5")
  end
  screenshot("before")

  client:walk_to(1.5, 41, 0.5, { until_teleported = true })
  wait_until(function()
    assert_near(client:position().x, 21.5, 1)
  end)
  server:wait_log("travel")
  screenshot("arrived")
end)
