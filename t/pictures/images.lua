local harness = require "../_harness"
local image = require "mcrun.core.image"
local support = require "_support"

test("the counts agree with pixelmatch's", function()
  harness.needs("Java")
  support.stage()
  server:command("fill -2 40 3 2 41 3 oak_fence")
  local before = screenshot("before")
  server:command("tp @a 0.53 40 8.5 180.2 4")
  local after = screenshot("after")
  local thresholds = { 0.1, 0.02, 0.3 }
  local script = harness.ROOT .. "/t/pictures/pixelmatch.js"
  local node = spawn { "node", script, before, after, "0", "0.1", "0.02", "0.3" }
  assert_eq(node:wait(), 0, node:output())
  for index, theirs in ipairs(json.decode(node:output()).counts) do
    local region = { x = 0, y = 0, width = 854, height = 480 }
    local how = { threshold = thresholds[index], forgives_edges = true, region = region }
    local ours = image.compare(support.load(before), support.load(after), how).differing
    assert(theirs > 100)
    assert_near(ours, theirs, theirs / 500 + 1)
  end
end)

test("a PNG reads back as it was written", function()
  math.randomseed(harness.SEED)
  local picture = support.paint(math.random(40), math.random(40), function()
    return math.random(0xFF000000, 0xFFFFFFFF)
  end)
  local read, width, height = assert(image.decode(image.encode(picture))), picture:size()
  for index = 0, width * height - 1 do
    assert_eq(
      read:pixel(index % width, index // width),
      picture:pixel(index % width, index // width)
    )
  end
end)

test("a damaged PNG is refused, or is still the same picture", function()
  math.randomseed(harness.SEED)
  local png = support.square(3, 5)
  for _ = 1, harness.ROUNDS do
    local at = math.random(#png)
    local rest = math.random(2) == 1 and string.char(math.random(0, 255)) .. png:sub(at + 1) or ""
    local picture, problem = image.decode(png:sub(1, at - 1) .. rest)
    assert(picture and image.encode(picture) == png or problem:find("%a"))
  end
end)

test("a huge PNG is refused by its header", function()
  local function chunk(body)
    local crc = 0xFFFFFFFF
    for _, byte in ipairs { body:byte(1, -1) } do
      crc = crc ~ byte
      for _ = 1, 8 do
        crc = crc >> 1 ~ (crc & 1) * 0xEDB88320
      end
    end
    return string.pack(">I4", #body - 4) .. body .. string.pack(">I4", crc ~ 0xFFFFFFFF)
  end
  local header = chunk("IHDR" .. string.pack(">I4I4BBBBB", 90000, 90000, 8, 2, 0, 0, 0))
  local _, problem = image.decode("\x89PNG\r\n\x1A\n" .. header .. chunk("IDAT"))
  assert_eq(problem, "it has more pixels than 8192x8192")
end)
