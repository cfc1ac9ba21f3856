-- The textures that mcrun makes itself, each from one or two colours.
local faces = require "mcrun.drivers.bot.pictures.faces"
local image = require "mcrun.core.image"

local shade = faces.shade

local EDGE = 16
local CLEAR = 0
local STEM = 0xFF4E8A2E
local WOOD = 0xFF7A5C34

---A number from 0 to 1 that looks random, and is always the same for a place.
---@param x integer
---@param y integer
---@return number
local function noise(x, y)
  local mixed = (x * 73856093 ~ y * 19349663 ~ 0x5BD1E995) * 0x2545F4914F6CDD1D
  return ((mixed ~ mixed >> 29) * 0x2545F4914F6CDD1D >> 48) / 0x10000
end

---@param color integer
---@param x integer
---@param y integer
---@param strength number
---@return integer
local function grainy(color, x, y, strength)
  return shade(color, 1 + strength * (math.floor(noise(x, y) * 3) - 1))
end

---@param x integer
---@param y integer
---@return boolean
local function is_rim(x, y)
  return x % (EDGE - 1) == 0 or y % (EDGE - 1) == 0
end

---Each gives the pixel at a place, counted from the top left.
---@type table<string, fun(x: integer, y: integer, color: integer, other: integer): integer>
local PATTERNS = {}

-- The faint rim lets a reader count blocks.
function PATTERNS.smooth(x, y, color)
  return shade(color, (x == 0 or y == 0) and 0.93 or 1)
end

function PATTERNS.grain(x, y, color)
  return grainy(PATTERNS.smooth(x, y, color, color), x // 2, y // 2, 0.025)
end

function PATTERNS.cobbles(x, y, color)
  local row = y // 4
  local along = x + math.floor(noise(0, row) * 5)
  return (y % 4 == 3 or along % 5 == 0) and shade(color, 0.8) or grainy(color, along // 5, row, 0.1)
end

function PATTERNS.bricks(x, y, color)
  local along = x + y // 4 % 2 * 4
  local is_joint = y % 4 == 3 or along % 8 == 7
  return is_joint and shade(color, 0.74) or grainy(color, along // 8 % 2, y // 4, 0.05)
end

function PATTERNS.planks(x, y, color)
  local is_joint = y % 4 == 3 or x == y // 4 % 2 * 8
  return is_joint and shade(color, 0.82) or grainy(color, x // 6, y, 0.03)
end

function PATTERNS.bark(x, y, color)
  return grainy(color, x // 2, (y + x // 2 * 3) // 6, 0.12)
end

function PATTERNS.rings(x, y, color, bark)
  local ring = math.floor(math.max(math.abs(x - 7.5), math.abs(y - 7.5)))
  return ring == 7 and bark or shade(color, ring % 2 == 0 and 1.05 or 0.9)
end

function PATTERNS.turf(x, y, soil, grass)
  return grainy(y < 3 + noise(x // 2, 0) * 2 and grass or soil, x // 2, y // 2, 0.05)
end

function PATTERNS.ore(x, y, stone, ore)
  local is_ore = not is_rim(x, y) and noise(x // 3 + 7, y // 2) > 0.76
  return is_ore and ore or PATTERNS.grain(x, y, stone, stone)
end

function PATTERNS.leaves(x, y, color)
  return noise(y // 2, x // 2 + 9) < 0.1 and shade(color, 0.6)
    or grainy(color, x // 2, y // 2, 0.13)
end

function PATTERNS.glass(x, y, color)
  local is_glint = x + y == 7 and x > 1 and x < 6
  return (is_rim(x, y) or is_glint) and color | 0xE0000000 or color
end

function PATTERNS.framed(x, y, color)
  return is_rim(x, y) and shade(color, 0.75) or grainy(color, x // 4, y // 4, 0.04)
end

function PATTERNS.waves(x, y, color)
  return grainy(color, (x + y // 2 * 3) % EDGE // 4, y // 2, 0.05)
end

function PATTERNS.swirl(x, y, color)
  return shade(color, 1 + 0.2 * math.sin(math.sqrt((x - 7.5) ^ 2 + (y - 7.5) ^ 2) * 1.6))
end

function PATTERNS.torch(_, y, flame)
  return y < 8 and flame or WOOD
end

function PATTERNS.rungs(x, y, color)
  local is_rail = x // 2 == 1 or x // 2 == 6
  return is_rail and shade(color, 0.8) or y % 4 == 1 and x > 0 and x < 15 and color or CLEAR
end

function PATTERNS.bars(x, y, color)
  return (x % 4 == 1 or y == 2 or y == 13) and color or CLEAR
end

function PATTERNS.patches(x, y, color)
  return noise(x // 2, y // 2) < 0.55 and grainy(color, y // 2, x // 2, 0.1) or CLEAR
end

function PATTERNS.blades(x, y, color)
  return x % 3 ~= 0 and y > 4 + noise(x, 1) * 9 and grainy(color, x, 0, 0.1) or CLEAR
end

function PATTERNS.stalks(x, y, color)
  return x % 5 // 2 == 1 and grainy(color, x, y // 3, 0.1) or CLEAR
end

function PATTERNS.flames(x, y)
  local depth = y - noise(x // 2, 5) * 9
  return depth < 0 and CLEAR or depth < 4 and 0xFFE8641A or depth < 8 and 0xFFFFA62B or 0xFFFFE27A
end

function PATTERNS.flower(x, y, petals)
  if (x - 7.5) ^ 2 + (y - 7) ^ 2 < 8 then
    return shade(petals, x // 2 == 4 and 0.88 or 1)
  end
  return y > 8 and (x == 7 or math.abs(x - 7) == 14 - y and y > 11) and STEM or CLEAR
end

---@type table<string, Image>
local made = {}

---Faint spots that follow from a name, so that a comparison tells two things of one colour apart.
---@param pixels integer[]
---@param owner string
local function mottle(pixels, owner)
  local seed = 0
  for _, byte in ipairs { owner:byte(1, -1) } do
    seed = seed * 31 + byte
  end
  for index, pixel in ipairs(pixels) do
    local x, y = (index - 1) % EDGE // 2, (index - 1) // EDGE // 2
    pixels[index] = noise(x + seed, y) < 0.2 and shade(pixel, 0.95) or pixel
  end
end

---@param name string of the pattern
---@param owner string the block or item that wears it
---@param color integer
---@param other? integer
---@return Image
return function(name, owner, color, other)
  local key = ("%s %s %x %x"):format(name, owner, color, other or 0)
  if not made[key] then
    local pixels = {}
    for index = 0, EDGE * EDGE - 1 do
      pixels[index + 1] = PATTERNS[name](index % EDGE, index // EDGE, color, other or color)
    end
    mottle(pixels, owner)
    made[key] = image.new(EDGE, EDGE, pixels)
  end
  return made[key]
end
