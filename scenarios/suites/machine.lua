-- A machine, by the tick. The sandbox's furnace takes 10 ticks an item, and one coal lasts 8.
test_defaults { requires = "ticks", tags = "machine" }

local function furnace_with_ore(count)
  local room = arena { size = 3 }
  server:freeze()
  local items = "{Slot:0b,id:raw_iron,count:%d},{Slot:1b,id:coal,count:1}"
  room:set(1, 0, 1, ("furnace{Items:[%s]}"):format(items:format(count)))
  return function()
    return room:data(1, 0, 1, "Items")
  end
end

local function ingots(count)
  return { id = "minecraft:iron_ingot", count = count }
end

test("an ingot takes exactly 10 ticks", function()
  local contents = furnace_with_ore(1)
  server:ticks(9)
  assert_not_contains(contents(), ingots(1))
  server:ticks(1)
  assert_contains(contents(), ingots(1))
end)

test("its items and its fire survive a restart", { isolate = "server" }, function()
  local contents = furnace_with_ore(8)
  server:ticks(35)
  assert_contains(contents(), ingots(3))
  server:restart()
  wait_until(function()
    assert_contains(contents(), ingots(8))
  end, { ticks = 45 })
end)
