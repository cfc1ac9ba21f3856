-- The routes with which a player breaks, places, uses and carries things.
local Stage = require "mcrun.cli.conform.stage"
local Subject = require "mcrun.cli.conform.subject"
local expect = require "mcrun.cli.conform.expect"
local space = require "mcrun.game.space"

local GOLD = "minecraft:gold_block"

---A sample that aims at air, so that a side which takes it does nothing.
---@param stage Stage
---@param it Subject
---@return table
local function at_air(stage, it)
  return { pos = stage:cell(2, 2), player = it.kind == "server" and stage:need_player() or nil }
end

---@param stage Stage
---@return table
local function query_at_air(stage)
  return stage:query(stage:cell(2, 2))
end

---Selects a hotbar slot until the check ends.
---@param it Subject
---@param stage Stage
---@param slot integer
local function select_slot(it, stage, slot)
  it:need("/action/inventory")
  local function select(number)
    return it:call(
      "/action/inventory",
      { op = "set-selected", slot = number, player = stage.player }
    )
  end
  local before = it.kind == "client" and it:call("/player/inventory")
    or it:call("/action/inventory", { op = "slots", player = stage.player })
  Stage.finally(function()
    select(before.selectedSlot or 0)
  end)
  expect.equal(select(slot).selectedSlot, slot, "selectedSlot")
end

---@param stage Stage
---@param counts table<string, integer>
local function expect_belongings(stage, counts)
  expect.soon(function()
    expect.equal(stage:belongings(), counts, "the player's items")
  end)
end

---@param it Subject
---@param stage Stage
local function hold_gold(it, stage)
  stage:give(GOLD, 3)
  expect_belongings(stage, { [GOLD] = 3 })
  select_slot(it, stage, 0)
end

---A route that breaks a block, which in creative mode is gone at once.
---@param path string
---@param flag? string of the reply
---@return Check
local function digging(path, flag)
  local is_action = path == "/action/mine"
  return {
    path,
    does = "breaks a block",
    sample = is_action and at_air or query_at_air,
    run = function(it, stage)
      stage:enter("creative")
      -- A sword would break nothing, and a tool would wear.
      stage:borrow_inventory()
      local cell = stage:put(2, 1, "glass")
      stage:sweep_up(cell)
      expect.shown(it, stage, cell, "glass")
      local input = is_action and { pos = cell } or stage:query(cell)
      input.player = stage.player
      local data = it:call(path, input)
      expect.that(not flag or data[flag], ("%s is not true"):format(flag))
      expect.block(stage, cell, "air")
      if is_action then
        it:refuses(404, path, input)
      end
    end,
  }
end

---@param path string
---@return fun(it: Subject, stage: Stage)
local function pulling_a_lever(path)
  return function(it, stage)
    stage:enter("creative")
    stage:borrow_inventory()
    local cell = stage:put(2, 1, "lever[face=floor]")
    expect.shown(it, stage, cell, "lever")
    local body = { target = "block", pos = cell, player = stage.player }
    it:call(path, path == "/action/use" and body or cell)
    expect.block(stage, cell, "lever[powered=true]")
  end
end

---Has the player open a chest.
---@param it Subject
---@param stage Stage
local function open_chest(it, stage)
  it:need("/action/use", "/action/inventory")
  stage:enter("creative")
  stage:borrow_inventory()
  local cell = stage:put_chest()
  expect.shown(it, stage, cell, "chest")
  it:call("/action/use", { target = "block", pos = cell })
  Stage.finally(function()
    it:ask("/action/inventory", { op = "close" })
  end)
end

---@param it Subject
local function expect_chest_screen(it)
  expect.soon(function()
    expect.equal(it:call("/ui/snapshot").screen, "ContainerScreen", "screen")
  end)
end

---@type Check[]
return {
  {
    "/player/inventory",
    does = "shows what the player was given",
    only_reads = true,
    run = function(_, stage)
      stage:give(GOLD, 3)
      expect_belongings(stage, { [GOLD] = 3 })
    end,
  },
  {
    "/action/inventory",
    does = "selects a slot, and moves a stack with two clicks",
    sample = function(stage, it)
      stage:borrow_inventory()
      local player = it.kind == "server" and stage.player or nil
      return { op = "click", slot = 9, button = 0, input = "pickup", player = player }
    end,
    run = function(it, stage)
      local function act(input)
        input.player = stage.player
        return it:call("/action/inventory", input)
      end
      stage:enter("survival")
      hold_gold(it, stage)
      act { op = "click", slot = 36 }
      act { op = "click", slot = 9 }
      if it.kind == "server" then
        expect.has(act({ op = "slots" }).items, { index = 9, item = GOLD, count = 3 }, "items")
        act { op = "give", item = "stick", count = 2 }
        expect_belongings(stage, { [GOLD] = 3, ["minecraft:stick"] = 2 })
      else
        expect.has(it:call("/player/inventory").slots[10], { item = { id = GOLD } }, "slot 9")
      end
    end,
  },
  {
    "/item/mainhand",
    does = "names what the player holds",
    only_reads = true,
    run = function(it, stage)
      hold_gold(it, stage)
      expect.has(it:call("/item/mainhand"), { found = true, item = GOLD, count = 3 })
    end,
  },
  {
    "/item/known",
    does = "knows stone, and no made-up item",
    sample = { item = "stone" },
    only_reads = true,
    run = function(it)
      expect.equal(it:call("/item/known", { item = "stone" }).known, true, "known")
      expect.equal(it:call("/item/known", { item = Stage.marker() }).known, false, "known")
    end,
  },
  {
    "/craft",
    does = "makes sticks of planks",
    sample = function(stage)
      return { recipe = "minecraft:" .. Stage.marker(), player = stage:need_player() }
    end,
    run = function(it, stage)
      stage:give("oak_planks", 2)
      local data = it:call("/craft", { recipe = "minecraft:stick", player = stage.player })
      if data.found == false then
        Subject.cannot_check("it finds no recipe minecraft:stick")
      end
      expect.equal(data.crafted, true, "crafted")
      expect_belongings(stage, { ["minecraft:stick"] = 4 })
    end,
  },
  digging("/action/mine", "broken"),
  digging("/world/mine", "removed"),
  digging("/player/mine", "broken"),
  digging("/player/break"),
  {
    "/action/place",
    does = "puts the held block on the face that it names",
    sample = at_air,
    run = function(it, stage)
      stage:enter("creative")
      hold_gold(it, stage)
      local cell = stage:cell(2, 1)
      Stage.finally(function()
        stage:put_back(("setblock %s air"):format(space.words(cell)))
      end)
      expect.shown(it, stage, stage:cell(2, 0), "glass")
      it:call("/action/place", { pos = stage:cell(2, 0), face = "up", player = stage.player })
      expect.block(stage, cell, "gold_block")
    end,
  },
  {
    "/action/use",
    does = "pulls a lever",
    sample = function(stage, it)
      local sample = at_air(stage, it)
      sample.target, sample.face, sample.hand = "block", "up", "main"
      return sample
    end,
    run = pulling_a_lever("/action/use"),
  },
  {
    "/player/use",
    does = "pulls a lever",
    sample = query_at_air,
    run = pulling_a_lever("/player/use"),
  },
  {
    "/action/punch",
    does = "hits a block without breaking it",
    sample = at_air,
    run = function(it, stage)
      stage:enter("survival")
      local cell = stage:put(2, 1, "gold_block")
      expect.shown(it, stage, cell, "gold_block")
      expect.equal(it:call("/action/punch", { pos = cell }).block, GOLD, "block")
      expect.block(stage, cell, "gold_block")
    end,
  },
  {
    "/action/pick",
    does = "puts a block's item in the hand",
    sample = at_air,
    run = function(it, stage)
      stage:enter("creative")
      stage:borrow_inventory()
      local cell = stage:put(2, 1, "gold_block")
      expect.shown(it, stage, cell, "gold_block")
      local held = it:call("/action/pick", { pos = cell, player = stage.player }).held
      if it.side.driver.routes and held.id == "minecraft:air" then
        Subject.cannot_check("the server does not answer a pick")
      end
      expect_belongings(stage, { [GOLD] = 1 })
    end,
  },
  {
    "/action/attack",
    does = "hurts a creature",
    sample = function(stage, it)
      return { entityId = 0, player = it.kind == "server" and stage:need_player() or nil }
    end,
    run = function(it, stage)
      stage:enter("creative")
      stage:borrow_inventory()
      local pig = expect.entity(it, stage, 2)
      local data = it:call("/action/attack", { entityId = pig.id, player = stage.player })
      expect.equal(data.damaged, true, "damaged")
      expect.that(
        not data.healthBefore or data.healthAfter < data.healthBefore,
        "no health is lost"
      )
    end,
  },
  {
    "/block/sign/edit",
    does = "writes on a sign",
    sample = function(stage)
      return { pos = stage:cell(2, 2), lines = { "a" } }
    end,
    run = function(it, stage)
      stage:enter("creative")
      stage:borrow_inventory()
      local cell, marker = stage:put(2, 1, "oak_sign[rotation=4]"), Stage.marker()
      expect.shown(it, stage, cell, "oak_sign")
      it:call("/block/sign/edit", { pos = cell, lines = { marker }, side = "front" })
      expect.soon(function()
        local sign = stage:witness("/block/sign"):call("/block/sign", stage:query(cell))
        expect.equal(sign.lines[1], marker, "the first line")
      end)
    end,
  },
  {
    "/window",
    does = "shows a chest's contents",
    sample = { contents = true },
    only_reads = true,
    run = function(it, stage)
      open_chest(it, stage)
      expect.soon(function()
        expect.has(it:call("/window"), { open = true, size = 27 })
        expect.has(it:call("/window").items, { slot = 4, id = GOLD, count = 3 }, "items")
      end)
    end,
  },
  {
    "/ui/snapshot",
    does = "names a chest's screen",
    only_reads = true,
    run = function(it, stage)
      open_chest(it, stage)
      expect_chest_screen(it)
    end,
  },
  {
    "/ui/close",
    does = "closes a chest",
    run = function(it, stage)
      it:need("/ui/snapshot")
      open_chest(it, stage)
      expect_chest_screen(it)
      expect.equal(it:call("/ui/close").closed, true, "closed")
      expect.that(it:call("/ui/snapshot").screen ~= "ContainerScreen", "the chest is still open")
    end,
  },
  {
    "/ui/hover_slot",
    does = "counts the slots of a chest's screen",
    sample = { x = 0, y = 0 },
    run = function(it, stage)
      it:need("/ui/snapshot")
      open_chest(it, stage)
      expect_chest_screen(it)
      expect.has(it:call("/ui/hover_slot", { x = 0, y = 0 }), { container = true, slots = 63 })
    end,
  },
  { "/action/eat", why_not = "hunger cannot be put back", is_off_limits = true },
  {
    "/player/use_item",
    why_not = "what an item does cannot be put back",
    is_off_limits = true,
  },
}
