local files = require "mcrun.core.files"
local image = require "mcrun.core.image"
local support = require "_support"

local hue, view = support.hue, support.view

before_each(support.stage)

local function changed_area(before, after)
  local region = { x = 0, y = 0, width = 854, height = 480 }
  local found = image.compare(before, after, { threshold = 0, region = region })
  return found.bounds, found.differing
end

test("the same world gives the same file, from any bot", function()
  server:command("fill -2 40 3 2 41 3 oak_fence")
  server:command("summon pig 2 40 5")
  local first = files.read(screenshot("a"))
  assert(first == files.read(screenshot("b")))
  local guest = bot { name = "Guest" }
  server:command("tp Guest 0.5 40 8.5 180 4")
  server:command("tp Tester 0.5 40 12.5")
  wait_until(function()
    return first == files.read(screenshot("c", { side = guest }))
  end)
end)

test("blocks have their shapes", function()
  local empty, areas = view(), {}
  for _, block in ipairs { "stone", "stone_stairs", "stone_slab", "oak_fence", "torch", "barrier" } do
    server:command("setblock 0 43 4 " .. block)
    areas[#areas + 1] = select(2, changed_area(empty, view()))
    assert(#areas == 1 or areas[#areas] <= areas[#areas - 1], block)
  end
  assert(areas[3] < areas[1] * 0.8 and areas[5] > 0)
  assert_eq(areas[6], 0)
end)

test("water and glass let through what lies behind them", function()
  for _, block in ipairs { "water", "glass", "nether_portal" } do
    server:command("setblock 0 41 5 " .. block)
    server:command("setblock 0 41 3 white_wool")
    local bright = view():pixel(427, 240)
    server:command("setblock 0 41 3 black_wool")
    assert(view():pixel(427, 240) & 0xFF00 < bright & 0xFF00, block)
  end
end)

test("an entity is where it stands, unless a wall hides it", function()
  local empty = view()
  server:command('summon zombie 3.5 40 3.5 {CustomName:"Bob",CustomNameVisible:1b}')
  local area = changed_area(empty, view())
  assert_near(area.x + area.width / 2, 427 + 343 * 3 / 5, 12)
  assert(area.y < 180, "its name is above it")
  server:command("fill 0 40 6 5 44 6 stone")
  local walled = view()
  server:command("kill @e[type=zombie]")
  wait_until(function()
    return #probe.get(client, "/entity/list?type=zombie").data.entities == 0
  end)
  assert_eq(select(2, changed_area(walled, view())), 0)
end)

test("a window shows each stack and its count in its slot", function()
  local function chest(items)
    probe.get(client, "/ui/close")
    server:command("setblock 0 40 6 air")
    server:command(("setblock 0 40 6 chest{Items:[%s]}"):format(items))
    client:use(0, 40, 6)
    client:wait_window()
    return view()
  end
  local empty, one = chest(""), chest("{Slot:10b,id:red_wool,count:1}")
  local area = changed_area(empty, one)
  assert_eq(hue(one, area.x + area.width // 2, area.y + 8), "red")
  assert_near(area.x, 251 + 14 + 36, 6)
  local count = changed_area(one, chest("{Slot:10b,id:red_wool,count:7}"))
  assert(count.x > area.x + 10 and count.y > area.y + 10 and count.width > 0)
end)

test("a map has north at the top, and can look under a roof", function()
  server:command("setblock 2 40 3 red_wool")
  server:command("setblock 2 44 3 blue_wool")
  local map = { x = 0, z = 8, size = 16, scale = 2, markers = false }
  assert_eq(hue(view { map = map }, 20, 6), "blue")
  map.y = 43
  local picture = view { map = map }
  assert_eq(
    { hue(picture, 20, 6), hue(picture, 16, 16), picture:size() },
    { "red", "green", 32, 32 }
  )
  map.markers = true
  assert_eq(view({ map = map }):pixel(17, 17), support.WHITE)
end)

test("a map of nothing, and one too large, are refused", function()
  assert_raises(function()
    screenshot("far", { map = { x = 100000 } })
  end, "has not been sent any")
  assert_raises(function()
    screenshot("large", { map = { size = 1000, scale = 16 } })
  end, "size must be an integer from 1 to 128")
end)

test("every block has a look, and so do entities of each build", function()
  local render = require "mcrun.host.render"
  local player = require("mcrun.api.sides").find(client).state.link.player
  local wardrobe = require("mcrun.drivers.bot.pictures.wardrobe").of(player)
  local last, count = nil, 0
  for state = 1, 0xFFFF do
    local block = render.describe_state(player, state)
    if block.name ~= last or os.getenv("MCRUN_SOAK") then
      local look = wardrobe:block_look(block)
      assert(render.new_model(look) and (look[1] or look.fluid or not block.boxes[1]), block.name)
      last, count = block.name, count + 1
    end
    if not block.name then
      break
    end
  end
  assert(count > 1000)
  for _, kind in ipairs { "cow", "chicken", "creeper", "slime", "marker", "text_display", "arrow" } do
    server:command(("summon %s 0.5 40 4.5"):format(kind))
  end
  server:command('summon item 0.5 40 3.5 {Item:{id:"tnt",count:1}}')
  assert_eq(view():size(), 854)
end)

test("frames and tiles are drawn on the quiet, and tiles fit together", function()
  local pictures = require "mcrun.drivers.bot.pictures"
  local driver = require("mcrun.api.sides").find(client).state
  server:command("fill -1 40 3 0 42 4 stone")
  client:block(0, 40, 3)
  assert_eq({ image.decode(pictures.frame(driver, 64, 48)):size() }, { 64, 48 })
  local whole = image.decode(pictures.tile(driver, -16, -16, 32))
  local quarter = image.decode(pictures.tile(driver, 0, 0, 16))
  local part = whole:crop { x = 64, y = 64, width = 64, height = 64 }
  assert(image.encode(part) == image.encode(quarter))
  assert_eq(pictures.tile(driver, 100000, 0, 16), nil)
end)
