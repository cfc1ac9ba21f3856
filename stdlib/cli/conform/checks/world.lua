-- The routes that read and change the world without a player's help.
local Stage = require "mcrun.cli.conform.stage"
local Subject = require "mcrun.cli.conform.subject"
local expect = require "mcrun.cli.conform.expect"
local space = require "mcrun.game.space"

local ORIGIN = { x = 0, y = 64, z = 0 }

---@param stage Stage
---@return table
local function empty_place(stage)
  return stage:query(stage:cell(2, 1))
end

---A client hears of a change later, and a server must know at once.
---@param it Subject
---@param look function
local function expect_seen(it, look)
  if it.kind == "client" then
    expect.soon(look)
  else
    look()
  end
end

---Sets a sign. Each version of the game finds its own form of the text in this.
---@param stage Stage
---@return Point cell, string text
local function put_sign(stage)
  local marker = Stage.marker()
  stage:put(2, 0, "glass")
  local sign = [[oak_sign{Text1:'"%s"',front_text:{messages:['"%s"','""','""','""']}}]]
  return stage:put(2, 1, sign:format(marker, marker)), marker
end

---@type Check[]
return {
  {
    "/world/block",
    does = "reads back a block and its state, and not its neighbour",
    sample = ORIGIN,
    only_reads = true,
    run = function(it, stage)
      local cell = stage:put(2, 1, "oak_log[axis=x]")
      expect_seen(it, function()
        local data = it:call("/world/block", stage:query(cell))
        expect.equal(data.block, "minecraft:oak_log", "the block at " .. space.words(cell))
        expect.equal(data.pos, space.words(cell):gsub(" ", ","), "pos")
        it:except_in_mod("gives no properties", function()
          expect.equal(data.properties, { axis = "x" }, "properties")
        end)
        expect.equal(data.dim, stage.dimension, "dim")
      end)
      for _, beside in ipairs { stage:cell(3, 1), stage:cell(2, 2) } do
        local block = it:call("/world/block", stage:query(beside)).block
        expect.equal(block, "minecraft:air", "the block at " .. space.words(beside))
      end
    end,
  },
  {
    "/world/find",
    does = "finds a block where it was put, and nowhere else",
    sample = { r = 4 },
    only_reads = true,
    run = function(it, stage)
      stage:enter("creative")
      local cell = stage:put(2, 1, "sponge")
      expect_seen(it, function()
        local found = it:call("/world/find", { block = "sponge", r = 6 }).blocks
        expect.equal(#found, 1, "the number of sponges")
        expect.has(found[1], { name = "minecraft:sponge", x = cell.x, y = cell.y, z = cell.z })
      end)
    end,
  },
  {
    "/world/break",
    does = "removes a block, and says so only then",
    sample = empty_place,
    run = function(it, stage)
      local cell = stage:put(2, 1, "glass")
      stage:sweep_up(cell)
      local data = it:call("/world/break", stage:query(cell))
      expect.has(data, { blockBefore = "minecraft:glass", removed = true })
      expect.that(stage:holds(cell, "air"), "the block is still there")
      expect.equal(it:call("/world/break", stage:query(cell)).removed, false, "removed, for air")
    end,
  },
  {
    "/block/sign",
    does = "reads a sign's text, and is a 404 elsewhere",
    sample = { x = 0, y = 64, z = 0, side = "front" },
    only_reads = true,
    run = function(it, stage)
      it:refuses(404, "/block/sign", empty_place(stage))
      local cell, marker = put_sign(stage)
      expect_seen(it, function()
        local answer = it:ask("/block/sign", stage:query(cell))
        expect.has(answer.data and answer.data.lines[1] or answer.text, marker, "the first line")
      end)
      if it.kind == "server" then
        local change = { pos = cell, op = "set", lines = { "a", "门" }, dim = stage.dimension }
        it:call("/block/sign", change, "POST")
        local lines = it:call("/block/sign", stage:query(cell)).lines
        expect.equal(lines, { "a", "门", "", "" }, "the lines that were set")
      end
    end,
  },
  {
    "/block/entity",
    does = "gives a sign's data",
    sample = ORIGIN,
    only_reads = true,
    run = function(it, stage)
      local cell, marker = put_sign(stage)
      expect_seen(it, function()
        expect.has(it:ask("/block/entity", stage:query(cell)).text, marker)
      end)
    end,
  },
  {
    "/block/command-block",
    side = "server",
    does = "reads its command, and is a 404 elsewhere",
    sample = ORIGIN,
    only_reads = true,
    run = function(it, stage)
      it:refuses(404, "/block/command-block", empty_place(stage))
      local cell = stage:put(2, 1, 'command_block{Command:"list"}')
      expect.equal(it:call("/block/command-block", stage:query(cell)).command, "list", "command")
    end,
  },
  {
    "/block/command-block",
    why_not = "a client is sent the command only when it opens the block",
    sample = ORIGIN,
    only_reads = true,
  },
  {
    "/container",
    does = "gives a chest's stacks, and is a 404 elsewhere",
    sample = ORIGIN,
    only_reads = true,
    run = function(it, stage)
      it:refuses(404, "/container", empty_place(stage))
      local data = it:call("/container", stage:query(stage:put_chest()))
      expect.equal(data.size, 27, "size")
      expect.equal(data.items, { { slot = 4, item = "minecraft:gold_block", count = 3 } }, "items")
    end,
  },
  {
    "/items",
    does = "counts a dropped stack, within its radius",
    sample = { x = 0, y = 64, z = 0, r = 1 },
    only_reads = true,
    run = function(it, stage)
      local function drops_at(east)
        local query = stage:query(stage:cell(east, 1))
        query.r = 1
        return it:call("/items", query).drops
      end
      stage:summon(3, "item", 'PickupDelay:32767,Item:{id:"minecraft:stick",count:3}')
      expect.has(drops_at(3), { item = "minecraft:stick", count = 3 }, "drops")
      expect.lacks(drops_at(0), { item = "minecraft:stick" }, "the drops three blocks away")
    end,
  },
  {
    "/item",
    does = "shows a bar for a worn sword only",
    sample = { item = "minecraft:stone" },
    only_reads = true,
    run = function(it)
      local sword = { item = "minecraft:golden_sword" }
      expect.has(it:call("/item", sword), { found = true, visible = false })
      sword.nbt = '{id:"minecraft:golden_sword",count:1,components:{"minecraft:damage":16}}'
      expect.has(it:call("/item", sword), { found = true, visible = true, width = 7 })
    end,
  },
  {
    "/recipe",
    does = "finds the recipe for sticks, and none that does not exist",
    sample = { id = "minecraft:stick" },
    only_reads = true,
    run = function(it)
      local data = it:call("/recipe", { id = "minecraft:stick" })
      if not data.found then
        Subject.cannot_check("it finds no recipe minecraft:stick")
      end
      expect.has(data, { item = "minecraft:stick", count = 4 })
      local unknown = it:ask("/recipe", { id = "minecraft:" .. Stage.marker() })
      expect.that(unknown.status == 501 or unknown.data and not unknown.data.found, unknown.text)
    end,
  },
  {
    "/loot",
    does = "dirt drops dirt",
    sample = { block = "minecraft:dirt", x = 0 },
    only_reads = true,
    run = function(it)
      local drops = it:call("/loot", { block = "minecraft:dirt" }).drops
      expect.equal(drops, { { item = "minecraft:dirt", count = 1 } }, "drops")
    end,
  },
}
