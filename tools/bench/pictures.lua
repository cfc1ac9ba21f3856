-- A bot's screenshot, and the comparison of two 1080p pictures beside pixelmatch.
local files = require "mcrun.core.files"
local image = require "mcrun.core.image"
local measure = require "_measure"

local ROUNDS = 15

local SCENES = [[
local function median_ms()
  local times = {}
  for index = 1, 21 do
    local began = now()
    screenshot("frame")
    times[index] = (now() - began) * 1000
  end
  table.sort(times)
  return times[11]
end

local function fill(x, y, z, width, height, block)
  local corner = { x + width - 1, y + height - 1, z + width - 1 }
  server:try(("fill %d %d %d %s %s"):format(x, y, z, table.concat(corner, " "), block))
end

local function keep(name)
  local path = probe.get(client, "/screenshot?width=1920&height=1080").data.path
  assert(os.rename(path, params.folder .. "/" .. name))
end

print("flat", median_ms())

math.randomseed(1)
local SMALL = { "oak_fence", "stone_stairs", "poppy", "short_grass", "glass", "torch" }
for _ = 1, 400 do
  local x, z, height = math.random(-70, 70), math.random(-100, -4), math.random(4, 9)
  fill(x, 40, z, math.random(3, 9), math.random(1, 2 - z // 12), "grass_block")
  fill(x - 2, 38 + height, z - 2, 5, 3, "oak_leaves")
  fill(x, 40, z, 1, height, "oak_log")
  fill(math.random(-20, 20), 40, math.random(-20, 5), 1, 1, SMALL[math.random(#SMALL)])
end
fill(2, 39, -2, 8, 1, "water")
for _ = 1, 40 do
  server:command(("summon zombie %d 40 %d"):format(math.random(-12, 12), math.random(-10, 3)))
end
server:command("tp @a 0.5 40 8.5 180 5")
print("busy", median_ms())

keep("expected.png")
fill(-3, 40, 0, 1, 3, "bricks")
keep("little.png")
server:command("tp @a 0.6 40 8.5 181 5")
keep("much.png")
]]

local function median_ms(work)
  local times = {}
  for index = 1, ROUNDS do
    local began = now()
    work()
    times[index] = (now() - began) * 1000
  end
  return measure.median(times)
end

local function race(label, expected_path, actual_path)
  local pngs = { files.read(expected_path), files.read(actual_path) }
  local region = { x = 0, y = 0, width = 1920, height = 1080 }
  local how = { threshold = 0.1, forgives_edges = true, region = region }
  local expected, actual = image.decode(pngs[1]), image.decode(pngs[2])
  local count = image.compare(expected, actual, how).differing
  local compare = median_ms(function()
    image.compare(expected, actual, how)
  end)
  local whole = median_ms(function()
    image.compare(image.decode(pngs[1]), (image.decode(pngs[2])), how)
  end)

  local script = "t/pictures/pixelmatch.js"
  local node = spawn { "node", script, expected_path, actual_path, tostring(ROUNDS), "0.1" }
  assert_eq(node:wait(), 0, node:output())
  local theirs = json.decode(node:output())
  local line = "  %-10s %7d pixels in %6.1f ms, %6.1f ms from the PNGs"
  print(line:format("mcrun", count, compare, whole))
  print(line:format("pixelmatch", theirs.counts[1], theirs.compare, theirs.whole))
  assert_near(count, theirs.counts[1], count / 500)
  measure.goal(label .. ": times pixelmatch", theirs.compare / compare, { at_least = 2 })
  measure.goal(label .. ": the same from the PNGs", theirs.whole / whole, { at_least = 2 })
end

test("pictures", function()
  local scenario, folder = measure.file("scenes.lua", SCENES), measure.SCRATCH
  local run = measure.once(measure.mcrun("--instance=sandbox", "--set=folder=" .. folder, scenario))
  for _, scene in ipairs { "flat", "busy" } do
    local figure = tonumber(run.output:match(scene .. "%s+(%S+)"))
    measure.goal(("ms for a screenshot of a %s world"):format(scene), figure, { at_most = 50 })
  end
  race("a small change", folder .. "/expected.png", folder .. "/little.png")
  race("a turned view", folder .. "/expected.png", folder .. "/much.png")
end)
