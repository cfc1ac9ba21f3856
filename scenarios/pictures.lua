-- Pictures: builds a cottage, and looks at it through the player's eyes and from above.

local COTTAGE = {
  "fill 100 40 100 106 40 105 cobblestone",
  "fill 100 41 100 106 43 105 oak_planks",
  "fill 101 40 101 105 43 104 air",
  "fill 100 40 105 100 43 105 oak_log",
  "fill 106 40 105 106 43 105 oak_log",
  "fill 106 40 100 106 43 100 oak_log",
  "fill 104 41 105 105 42 105 glass_pane[east=true,west=true]",
  "fill 106 41 102 106 42 103 glass_pane[north=true,south=true]",
  "setblock 102 40 105 spruce_door[half=lower]",
  "setblock 102 41 105 spruce_door[half=upper]",
  "setblock 103 42 106 wall_torch[facing=south]",
}

local GARDEN = {
  "fill 102 39 106 102 39 116 gravel",
  "fill 105 39 109 108 39 111 water",
  "fill 106 39 108 107 39 112 water",
  "fill 95 40 107 100 40 107 oak_fence[east=true,west=true]",
  "fill 93 43 101 97 44 105 oak_leaves",
  "fill 94 45 102 96 46 104 oak_leaves",
  "fill 95 40 103 95 44 103 birch_log",
  "fill 110 40 98 113 44 98 obsidian",
  "fill 111 41 98 112 43 98 nether_portal",
  "fill 104 40 106 105 40 106 poppy",
  "setblock 106 40 107 dandelion",
  "setblock 104 40 112 cornflower",
  "setblock 111 40 107 short_grass",
  "setblock 107 40 104 chest[facing=east]",
  "summon pig 99.5 40 110.5",
  "summon creeper 110.5 40 102.5",
  "tp @e[type=creeper] 110.5 40 102.5 20 0",
  "tp @e[type=pig] 99.5 40 110.5 -20 0",
}

local function run_all(commands)
  for _, command in ipairs(commands) do
    server:command(command)
  end
end

local function build_roof()
  local row = "fill 99 %d %d 107 %d %d brick_stairs[facing=%s]"
  for rise = 0, 3 do
    local y, north, south = 43 + rise, 99 + rise, 106 - rise
    server:command(("fill 100 %d %d 106 %d %d oak_planks"):format(y, north, y, south))
    server:command(row:format(y, north, y, north, "south"))
    server:command(row:format(y, south, y, south, "north"))
  end
end

test("a cottage, seen and mapped", function()
  local guest = bot { name = "Alex" }
  local home = client:position()
  defer(function()
    server:command(("tp %s %f %f %f"):format(client.name, home.x, home.y, home.z))
  end)
  server:command("tp Alex 103.5 40 109.5 -30 0")
  server:command("tp " .. client.name .. " 109.5 40 114.5 146 -3")
  run_all(COTTAGE)
  build_roof()
  run_all(GARDEN)
  wait_until(function()
    assert_eq(client:block(95, 40, 103).name, "minecraft:birch_log")
    assert_near(guest:position().x, 103.5, 0.1)
  end)
  screenshot("cottage")
  screenshot("cottage from above", { map = { x = 103, z = 106, size = 30, scale = 16 } })
end)
