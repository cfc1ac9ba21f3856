-- Structure files and SNBT, beside prismarine-nbt and deepslate.
local Structure = require "mcrun.game.structure"
local harness = require "../_harness"
local nbt = require "_nbt"
local vanilla = require "mcrun.host.vanilla"

local ORIGIN = { x = 0, y = 0, z = 0 }

local function node(...)
  local process = spawn { "node", harness.ROOT .. "/t/suites/nbt.js", ... }
  assert_eq(process:wait(), 0, process:output())
  return process:output()
end

---What the commands would build, by position.
local function built_by(commands)
  local built = {}
  for _, command in ipairs(commands) do
    command = command:gsub("^setblock (%d+ %d+ %d+)", "fill %1 %1")
    local x1, y, z1, x2, z2, state, snbt =
      command:match("^fill (%d+) (%d+) (%d+) (%d+) %d+ (%d+) ([^{]+)(.*)")
    for x = math.tointeger(x1), math.tointeger(x2) do
      for z = math.tointeger(z1), math.tointeger(z2) do
        built[("%d %d %d"):format(x, y, z)] = { state = state, snbt = snbt ~= "" and snbt or nil }
      end
    end
  end
  return built
end

test("seeded structures and their SNBT give what prismarine-nbt and deepslate give", function()
  local ours = json.array()
  local made = node("make", harness.folder(), harness.SEED, harness.IS_SOAK and 1000 or 15)
  for _, file in ipairs(json.decode(made)) do
    local built = built_by(Structure.read(file.path):commands(ORIGIN, ""))
    for _, block in ipairs(file.blocks) do
      local place = table.concat(block.pos, " ")
      local found = built[place] or { state = "minecraft:air" }
      built[place] = nil
      assert_eq(found.state, block.state, file.path)
      assert_eq(found.snbt and vanilla.parse_snbt(found.snbt), block.values, found.snbt)
      for _, printed in ipairs(block.printed or {}) do
        assert_eq(vanilla.parse_snbt(printed), block.values, printed)
      end
      ours[#ours + 1] = found.snbt and { path = file.path, pos = block.pos, snbt = found.snbt }
    end
    assert_eq(built, {})
  end
  assert(#ours > 5)
  node("check", harness.folder { ["ours.json"] = ours } .. "/ours.json")
end)

test("what belongs to the old place is left out or moved, and a mixed list is unwrapped", function()
  local root = nbt.pen()
  root.palettes, root.palette = { root.palette }, nil
  root.blocks[2].nbt = { lines = { { [""] = "a\n" }, { text = "b" } }, x = 7 }
  root.entities[1].nbt = { id = "item_frame", UUID = { 1 }, TileX = 9, block_pos = { 9, 9, 9 } }
  root.blocks[1].nbt.Items = { { Slot = nbt.byte(2) } }
  assert_eq(Structure.parse(nbt.file(root)):commands({ x = 10, y = 20, z = 30 }, " strict"), {
    "fill 10 20 30 12 20 32 minecraft:oak_log[axis=x] strict",
    [[setblock 10 21 30 minecraft:chest{Items:[{"Slot":2b}]} strict]],
    [[setblock 12 21 30 minecraft:oak_sign{lines:["a\n",{"text":"b"}]} strict]],
    "summon item_frame 11.500000 21.000000 32.500000 {TileX:11,block_pos:[I;11,21,32]}",
  })
end)

test("what is wrong with a file is named", function()
  local function changed(change)
    local root = nbt.pen()
    change(root)
    return nbt.file(root)
  end
  for problem, bytes in pairs {
    ["it is not binary NBT"] = "{size: [1, 1, 1]}",
    ["gzip data is damaged"] = "\31\139\8 and so on",
    ["the data ends early"] = nbt.file({ size = "long enough" }):sub(1, -4),
    ["more than 16 MB"] = ("\10"):rep(17 << 20),
    ["its size is not a list"] = nbt.file { Data = { LevelName = "world" } },
    ["a block's position is out of range"] = changed(function(root)
      root.blocks[1].pos[1] = 3
    end),
    ["a block has no state"] = changed(function(root)
      root.blocks[1].state = 9
    end),
    ["a name that no command takes"] = changed(function(root)
      root.palette[1].Name = "stone\nop Someone"
    end),
    ["NaN or an infinity"] = changed(function(root)
      root.blocks[1].nbt.heat = math.huge
    end),
  } do
    assert_raises(function()
      Structure.read(harness.folder { ["a.nbt"] = bytes } .. "/a.nbt")
    end, problem)
  end
end)

test("a damaged file gives commands of one line each, or a problem", function()
  math.randomseed(harness.SEED)
  local whole = nbt.file(nbt.pen())
  for _ = 1, harness.ROUNDS do
    local at = math.random(#whole)
    local bytes = whole:sub(1, at - 1) .. string.char(math.random(0, 255)) .. whole:sub(at + 1)
    local is_read, result = pcall(Structure.parse, bytes)
    assert(is_read or result.kind == "misuse", tostring(result))
    for _, command in ipairs(is_read and result:commands(ORIGIN, "") or {}) do
      assert(not command:find("%c"), command)
    end
  end
end)
