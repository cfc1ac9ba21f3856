-- What the sandbox refuses a careless client, which these tests play with raw packets.
local support = require "_support"

local NEAR, FAR = { x = 0, y = 40, z = 6 }, { x = 0, y = 40, z = 2 }
local START, CANCEL, FINISH = 0, 1, 2

before_each(support.reset)

local function set(at, block)
  server:command(("setblock %d %d %d %s"):format(at.x, at.y, at.z, block))
end

local function block(at)
  return support.block(at.x, at.y, at.z)
end

local function dig(status, at)
  client:send_packet("block_dig", { status = status, location = at, face = 1, sequence = 0 })
end

local function use(at)
  client:send_packet("block_place", {
    hand = 0,
    location = at,
    direction = 1,
    cursorX = 0.5,
    cursorY = 0.5,
    cursorZ = 0.5,
    insideBlock = false,
    worldBorderHit = false,
    sequence = 0,
  })
end

test("a dig must be begun, and take its time", function()
  set(NEAR, "obsidian")
  dig(START, NEAR)
  dig(FINISH, NEAR)
  server:wait_log "dug too fast at 0, 40, 6"
  dig(START, NEAR)
  dig(CANCEL, NEAR)
  dig(FINISH, NEAR)
  server:wait_log "finished a dig that had not begun"
  assert_eq(block(NEAR).block, "minecraft:obsidian")
end)

test("a tool that is too weak for the drop still speeds the dig", function()
  -- 25 ticks with this tool, and 300 without.
  server:command "give @a wooden_pickaxe[enchantments={efficiency:3}]"
  set(NEAR, "iron_ore")
  dig(START, NEAR)
  sleep(25 / 20)
  dig(FINISH, NEAR)
  assert_eq({ block(NEAR).block, support.count "@e[type=item]" }, { "minecraft:air", 0 })
end)

test("a block out of reach is neither dug nor used", function()
  server:command "setblock 0 40 1 lever"
  set(FAR, "lever")
  server:command "gamemode creative @a"
  dig(START, { x = 0, y = 40, z = 1 })
  server:wait_log "reached too far at 0, 40, 1"
  assert_eq(support.block(0, 40, 1).block, "minecraft:lever")

  for _, case in ipairs { { "survival", "false" }, { "creative", "true" } } do
    server:command(("gamemode %s @a"):format(case[1]))
    use(FAR)
    assert_eq(block(FAR).properties.powered, case[2])
  end
end)

test("a sign takes text once from the editor that was opened", function()
  local function write(line)
    local fields = { location = NEAR, isFrontText = true, text1 = line }
    fields.text2, fields.text3, fields.text4 = "", "", ""
    client:send_packet("update_sign", fields)
    return probe.get(server, "/block/sign", { query = NEAR }).data.lines[1]
  end
  set(NEAR, "oak_sign[rotation=0]")
  assert_eq(write "uninvited", "")
  client:watch_packets "open_sign_entity"
  use(NEAR)
  client:wait_packet("open_sign_entity", { isFrontText = true })
  assert_eq(write "invited", "invited")
  assert_eq(write "again", "invited")

  set(NEAR, "oak_sign[rotation=8]")
  use(NEAR)
  client:wait_packet("open_sign_entity", { isFrontText = false })
end)

test("a click in a window that has gone does nothing", function()
  local function buy_in(window)
    client:send_packet("window_click", {
      windowId = window,
      stateId = 0,
      slot = 13,
      mouseButton = 0,
      mode = 0,
      changedSlots = {},
    })
    return support.held "ender_pearl"
  end
  server:command "give @a emerald 9"
  server:command "execute as @p run shop"
  local first = support.inventory("slots").containerId
  support.inventory("click", { slot = 26 })
  assert_eq(buy_in(first), 0)
  assert_eq(buy_in(support.inventory("slots").containerId), 1)
end)

test("completions follow the command's own grammar", function()
  client:watch_packets "tab_complete"
  for text, match in pairs {
    ["/gamem"] = "gamemode",
    ["/gamemode c"] = "creative",
    ["/give @a diamond_sw"] = "minecraft:diamond_sword",
    ["/execute as @a run title @s sub"] = "subtitle",
    ["/kill "] = support.state().name,
  } do
    client:send_packet("tab_complete", { transactionId = 7, text = text })
    local reply = client:wait_packet "tab_complete"
    assert_eq(reply.matches, { { match = match } })
    assert_eq(reply.start + reply.length, #text)
  end
end)
