-- Hooks and steps: /rtp puts the player somewhere else, on solid ground.

after_each(function()
  server:command("tp " .. client.name .. " 0.5 40 8.5 180 0")
end)

test("/rtp lands far away and safely", function()
  local home = client:position()

  local there = step("leave", function()
    client:command("rtp")
    return wait_until(function()
      local position = client:position()
      return math.abs(position.x - home.x) + math.abs(position.z - home.z) > 16 and position
    end)
  end)

  step("stand", function()
    assert(client:block(there.x, there.y - 1, there.z).name ~= "minecraft:air", "no ground")
    assert_never(function()
      return client:position().y < there.y
    end, 0.3)
  end)
end)
