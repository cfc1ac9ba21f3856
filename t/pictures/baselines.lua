local files = require "mcrun.core.files"
local harness = require "../_harness"
local image = require "mcrun.core.image"
local support = require "_support"

local BASELINE = "s.screenshots/menu.client.png"
local HERE, THERE = support.square(10, 10), support.square(20, 10)

local function showing(...)
  local pictures = { ... }
  return support.screen(function(count)
    return pictures[math.min(count, #pictures)]
  end)
end

local function compare(baseline, screen, options, ...)
  local source = ("assert(true) assert_screenshot('menu', { %s })"):format(options or "timeout = 0")
  return harness.run { files = { ["s.lua"] = source, [BASELINE] = baseline }, "s.lua", screen, ... }
end

local function roles(run)
  local found = {}
  for index, shot in ipairs(run.test.screenshots) do
    found[index] = shot.role
  end
  return found
end

test("a match is a check, and leaves no pictures", function()
  local contents = { ["s.lua"] = "assert_screenshot('menu')", [BASELINE] = HERE }
  assert_eq(roles(harness.run({ files = contents, "s.lua", showing(HERE) }):gives(0)), {})
end)

test("it waits for the picture to match", function()
  compare(HERE, showing(THERE, THERE, HERE), ""):gives(0)
end)

test("a mismatch says where, and leaves three pictures", function()
  local run = compare(HERE, showing(THERE))
  run:gives(1, "32 of 1200 pixels differ, within {10, 10, 14, 4}")
  assert_eq(roles(run), { "expected", "actual", "diff" })
  assert_eq(run:file("out/screenshots/menu.actual.png"), THERE)
  local diff = support.load(run.folder .. "/out/screenshots/menu.diff.png")
  assert_eq({ diff:pixel(11, 11), diff:pixel(16, 11) }, { support.RED, support.WHITE })
  assert_eq(run:file(BASELINE), HERE)
end)

test("the summary tells the pictures of a mismatch apart", function()
  local summary = compare(HERE, showing(THERE)):gives(1):file("out/summary.md")
  assert_match(summary, "(?s)menu, expected\n.*menu, actual\n.*menu, diff\n")
end)

test("another size never matches", function()
  compare(image.encode(image.new(4, 3)), showing(HERE)):gives(1, "its size is 40x30, not 4x3")
end)

test("a missing baseline fails and is not written", function()
  local run = compare(nil, showing(HERE)):gives(1, "there is no baseline", "--update-screenshots")
  assert_eq({ run:file(BASELINE), roles(run) }, { nil, { "actual" } })
end)

test("a missing baseline is not taken for a picture that differs", function()
  for _, source in ipairs {
    "assert_never(function() assert_screenshot 'menu' end, 0)",
    "assert_raises(function() assert_screenshot 'menu' end)",
  } do
    harness.lua(source, showing(HERE)):gives(1, "there is no baseline")
  end
end)

test("a rendering is no baseline for a real client", function()
  local contents = { ["s.lua"] = "assert_screenshot('menu')" }
  contents["s.screenshots/menu.bot.png"] = HERE
  harness.run({ files = contents, "s.lua", showing(HERE) }):gives(1, "there is no baseline")
end)

test("an update keeps a baseline that another picture has just matched", function()
  local source = "for _ = 1, 2 do assert_screenshot('menu', { timeout = 0 }) end"
  local contents = { ["s.lua"] = source, [BASELINE] = HERE }
  local run =
    harness.run { files = contents, "s.lua", showing(HERE, THERE), "--update-screenshots" }
  assert_eq(run:gives(1, "give each a name"):file(BASELINE), HERE)
end)

test("an update writes every baseline and does not pass; the next run does", function()
  local source = "assert(true) pcall(assert_screenshot, 'menu') assert_screenshot('门 b')"
  local folder = harness.folder { ["s.lua"] = source }
  local screen = showing(THERE, HERE)
  local run = harness.run { folder = folder, "s.lua", screen, "--update-screenshots" }
  run:gives(1, "wrote the baseline")
  assert_eq({ run:file(BASELINE), run:file("s.screenshots/门 b.client.png") }, { HERE, HERE })
  harness.run({ folder = folder, "s.lua", screen, "--update-screenshots" }):gives(0)
end)

test("an update replaces what differs, which then proves nothing in that run", function()
  local source = [[for _, name in ipairs { "a", "b" } do
    test(name, function() assert_screenshot("menu", { timeout = 0 }) end)
  end]]
  local contents = { ["s.lua"] = source, [BASELINE] = THERE }
  local run = harness.run { files = contents, "s.lua", showing(HERE), "--update-screenshots" }
  run:gives(1, "32 of 1200", "was written by this run")
  assert_eq(harness.verdicts(run.results.tests), { "fail", "fail" })
  assert_eq(run:file(BASELINE), HERE)
end)

test("a picture that keeps moving is not written", function()
  local screen = support.screen(function(count)
    return count % 2 == 0 and HERE or THERE
  end)
  local run = compare(nil, screen, "timeout = 0", "--update-screenshots")
  assert_eq(run:gives(1, "does not stay still"):file(BASELINE), nil)
end)

test("a region, masks and allowances narrow the comparison", function()
  local screen = showing(THERE)
  for options, code in pairs {
    ["region = { 0, 15, 400, 400 }"] = 0,
    ["region = { x = 0, y = 13, width = 11, height = 1 }"] = 1,
    ["mask = { { 10, 10, 4, 4 }, { 20, 10, 4, 4 } }"] = 0,
    ["mask = { 10, 10, 13, 4 }"] = 1,
    ["max_pixels = 32"] = 0,
    ["max_pixels = 31"] = 1,
    ["threshold = 0.9"] = 0,
  } do
    compare(HERE, screen, options .. ", timeout = 0"):gives(code)
  end
end)

test("options under which nothing could differ are refused", function()
  local screen = showing(HERE)
  for options, message in pairs {
    ["mask = { 0, 0, 40, 30 }"] = "leaves nothing to compare",
    ["region = { 1, 1, 2, 2 }, mask = { { 0, 0, 2, 9 }, { 2, 0, 9, 9 } }"] = "leaves nothing",
    ["region = { 40, 0, 5, 5 }"] = "is outside the 40x30 picture",
    ["region = { 0, 0, 0, 5 }"] = "must be a rectangle",
    ["threshold = 1"] = "from 0 to below 1",
    ["max_pixels = 1200"] = "lets all 1200",
    ["treshold = 0"] = "did you mean",
  } do
    compare(HERE, screen, options):gives(1, message)
  end
  local run = compare(nil, screen, "mask = { 0, 0, 40, 30 }", "--update-screenshots")
  assert_eq(run:gives(1):file(BASELINE), nil)
  assert_raises(function()
    assert_screenshot("../up")
  end, "without a folder")
end)

test("a file that is no picture is named", function()
  local screen = showing(HERE)
  compare(HERE:sub(1, 60), screen):gives(1, "menu.client.png cannot be used: it is no good PNG")
  compare("version https://git-lfs.github.com/spec/v1", screen):gives(1, "git lfs pull")
  compare(HERE, showing(HERE:sub(1, 60))):gives(1, "the screenshot is no good PNG")
end)

test("a JSON step compares its screenshot", function()
  local screen = showing(THERE)
  local function run(baseline, name)
    local steps = { { screenshot = name, baseline = baseline, timeoutMs = 1 } }
    local contents = { ["s.json"] = { steps = steps }, [BASELINE] = HERE }
    return harness.run { files = contents, "s.json", screen }
  end
  run({ mask = { { 10, 10, 12, 4 } }, maxPixels = 8, threshold = 0.05 }, "menu"):gives(0)
  run({ region = { 0, 20, 9, 9 } }, "menu"):gives(0)
  run(true, "menu"):gives(1, "32 of 1200")
  run(true):gives(2, "needs a 'screenshot'")
end)

test("a bot's baseline sees one block change, from the eyes and on the map", function()
  local attempt, folder = require("mcrun.test.attempt").current, harness.folder()
  attempt.file = folder .. "/s.lua"
  support.stage()
  server:command("setblock 0 40 2 stone")
  files.make_folders(folder .. "/s.screenshots")
  for name, map in pairs { view = false, map = { size = 32, scale = 16 } } do
    local png = files.read(screenshot(name, { map = map }))
    files.write(("%s/s.screenshots/%s.bot.png"):format(folder, name), png)
    assert_screenshot(name, { map = map })
    server:command("setblock 0 40 2 andesite")
    assert_raises(function()
      assert_screenshot(name, { map = map, timeout = 0 })
    end, "pixels differ")
    server:command("setblock 0 40 2 stone")
  end
end)
