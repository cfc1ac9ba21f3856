-- Packs are written here from the format's description, so that each rule shows in a pixel.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local image = require "mcrun.core.image"
local run_options = require "mcrun.core.run_options"
local support = require "_support"

local RED, GREEN, BLUE, WHITE = support.RED, support.GREEN, support.BLUE, support.WHITE
local QUARTERS = { "red", "green", "blue", "grey" }

local function png(width, height, color_at)
  return image.encode(support.paint(width, height, color_at))
end

local function plain(color)
  return png(1, 1, function()
    return color
  end)
end

local function cube(face)
  local faces = {}
  for _, side in ipairs { "down", "up", "north", "south", "west", "east" } do
    faces[side] = face
  end
  return { elements = { { from = { 0, 0, 0 }, to = { 16, 16, 16 }, faces = faces } } }
end

local function pack(contents)
  local placed = {}
  for name, content in pairs(contents) do
    placed["assets/minecraft/" .. name] = content
  end
  return harness.folder(placed)
end

local function game()
  return pack {
    ["blockstates/stone.json"] = { variants = { [""] = { model = "minecraft:block/stone" } } },
    ["models/block/stone.json"] = { parent = "block/all", textures = { all = "block/quarters" } },
    ["models/block/all.json"] = { parent = "block/cube", textures = { side = "#all" } },
    ["models/block/cube.json"] = cube { texture = "#side" },
    ["textures/block/red.png"] = plain(RED),
    ["textures/block/quarters.png"] = png(2, 2, function(x, y)
      return ({ RED, GREEN, BLUE, WHITE })[1 + x + 2 * y]
    end),
  }
end

local function use(...)
  rawset(run_options, "textures", { ... })
  defer(function()
    rawset(run_options, "textures", nil)
  end)
end

---The hues of the four quarters of a block's south side, in reading order.
local function seen(block)
  server:command("setblock 0 41 6 " .. block)
  local picture, hues = support.view(), {}
  for index = 0, 3 do
    hues[index + 1] = support.hue(picture, 372 + index % 2 * 110, 185 + index // 2 * 110)
  end
  return hues
end

before_each(function()
  support.stage()
  server:command("fill -2 40 5 2 43 5 white_wool")
end)

test("a model inherits from its parents, and its texture is upright", function()
  use(game())
  assert_eq(seen("stone"), QUARTERS)
end)

test("the first pack that has a file gives it, from a folder or a zip", function()
  local folder = pack { ["textures/block/quarters.png"] = plain(BLUE) }
  local jar = files.folder_of(require("mcrun.game.java").find(17)) .. "/jar"
  assert_eq(spawn({ jar, "cf", "包 a.zip", "assets", cwd = folder }):wait(), 0)
  use(folder .. "/包 a.zip", game())
  assert_eq(seen("stone"), { "blue", "blue", "blue", "blue" })
end)

test("faces take a part of a texture, turn it, and are tinted", function()
  for face, expected in pairs {
    [{ texture = "#side", rotation = 90 }] = { "blue", "red", "grey", "green" },
    [{ texture = "#side", uv = { 16, 0, 0, 8 } }] = { "green", "red", "green", "red" },
    [{ texture = "#side", uv = { 8, 8, 16, 16 }, tintindex = 0 }] = {
      "green",
      "green",
      "green",
      "green",
    },
  } do
    use(pack { ["models/block/cube.json"] = cube(face) }, game())
    assert_eq(seen("stone"), expected)
  end
end)

test("variants and parts follow the state, and turn their models", function()
  local post = cube { texture = "#all" }
  post.textures, post.elements[1].to = { all = "block/red" }, { 16, 16, 8 }
  local model = "block/north_half"
  local states = pack {
    ["models/block/north_half.json"] = post,
    ["blockstates/furnace.json"] = {
      variants = {
        ["facing=east,lit=false"] = { { model = model, y = 90 }, { model = model } },
        ["facing=west"] = { model = model, y = 270 },
        ["facing=north"] = { model = model, x = 90 },
      },
    },
    ["blockstates/oak_fence.json"] = {
      multipart = {
        { when = { east = true }, apply = { model = model, y = 90 } },
        {
          when = { OR = { { west = "true|tall" }, { south = "!false" } } },
          apply = { model = model, y = 270 },
        },
      },
    },
  }
  use(states, game())
  local right, left = { "grey", "red", "grey", "red" }, { "red", "grey", "red", "grey" }
  assert_eq(seen("furnace[facing=east]"), right)
  assert_eq(seen("furnace[facing=west]"), left)
  assert_eq(seen("furnace[facing=north]"), { "grey", "grey", "red", "red" })
  assert_eq(seen("oak_fence[east=true]"), right)
  assert_eq(seen("oak_fence[west=true]"), left)
  assert_eq(seen("oak_fence[south=true,east=true]"), { "red", "red", "red", "red" })
end)

test("an element turns about its origin, and a locked texture stays upright", function()
  local turned = cube { texture = "#side" }
  turned.elements[1].rotation = { axis = "z", angle = 90, origin = { 8, 8, 8 } }
  use(pack { ["models/block/cube.json"] = turned }, game())
  assert_eq(seen("stone"), { "green", "grey", "red", "blue" })
  local variant = { model = "block/stone", x = 180, uvlock = true }
  use(pack { ["blockstates/stone.json"] = { variants = { [""] = variant } } }, game())
  assert_eq(seen("stone"), QUARTERS)
end)

test(
  "a pack of textures alone is laid on the blocks' outlines, and a strip shows one frame",
  function()
    use(pack {
      ["textures/block/stone.png"] = png(1, 3, function(_, y)
        return ({ RED, GREEN, BLUE })[y + 1]
      end),
      ["textures/block/stone.png.mcmeta"] = '\u{FEFF}{ "animation": { "frames": [2, 0,] } }\r\n',
    })
    assert_eq(seen("stone_slab"), { "grey", "grey", "blue", "blue" })
  end
)

test("what is wrong with a pack is named", function()
  local items = pack { ["models/item/stone.json"] = { parent = "block/stone" } }
  local cases = {
    { "textures/block/quarters.png", "GIF89a", "quarters.png in" },
    { "models/block/all.json", "{ parent", "not valid JSON" },
    { "models/block/all.json", { parent = "block/stone" }, "its own ancestor" },
    { "models/block/cube.json", { elements = { { from = "here" } } }, "not in the game's format" },
  }
  local Wardrobe = require "mcrun.drivers.bot.pictures.wardrobe"
  local player = require("mcrun.api.sides").find(client).state.link.player
  local function trouble()
    -- In a task of its own, since no pcall catches this kind of error.
    local trying = require("mcrun.core.task").spawn(function()
      Wardrobe.of(player):item(player, "minecraft:stone")
    end)
    trying:finish()
    local failure = trying.results[2]
    return failure.kind .. ": " .. failure.message
  end
  for _, case in ipairs(cases) do
    use(pack { [case[1]] = case[2] }, items, game())
    assert_match(trouble(), "^environment: --textures: .*" .. re.escape(case[3]))
  end
  use(harness.folder())
  assert_contains(trouble(), "no folder 'assets'")
  harness.lua("", "--textures=none.jar"):gives(2, "there is no file or folder none.jar")
end)
