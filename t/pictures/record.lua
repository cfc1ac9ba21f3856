local harness = require "../_harness"
local support = require "_support"

local HERE, THERE = support.square(10, 10), support.square(20, 10)

local function moving_at(moment)
  return support.screen(function(count)
    return count == moment and THERE or HERE
  end)
end

test("the motion check can fail either way, and only it is a check", function()
  local function run(moment, options)
    return harness.lua(
      ("record('door', { %s }, function() end)"):format(options),
      moving_at(moment)
    )
  end
  run(2, "motion = true"):gives(0)
  run(0, "motion = true"):gives(1, "nothing moved in 2 frames")
  run(0, "motion = false"):gives(0)
  run(2, "motion = false"):gives(1, "32 of 1200 pixels differ")
  run(2, "motion = true, mask = { 10, 10, 14, 4 }"):gives(1, "nothing moved")
  assert_eq(run(2, ""):gives(1).test.verdict, "inconclusive")
end)

test("a long recording is thinned, and keeps a flash of one frame", function()
  local count, enough = 0, harness.folder() .. "/enough"
  local screen = support.screen(function()
    count = count + 1
    if count == 70 then
      assert(io.open(enough, "w")):close()
    end
    return count == 4 and THERE or HERE
  end)
  local source = [[
    local film = record("flash", { interval = 0, motion = true }, function()
      wait_until(function() return io.open(params.enough) or false end, { timeout = 60 })
    end)
    assert(#film.frames >= 10 and #film.frames <= 26, #film.frames)
  ]]
  local run = harness.lua(source, screen, "--set=enough=" .. enough):gives(0)
  assert_eq(run:file("out/screenshots/flash.02.png"), THERE)
  local sheet = support.load(run.folder .. "/out/screenshots/flash.sheet.png")
  assert_eq(sheet:size(), 1280)
  assert_eq({ sheet:pixel(112, 72), sheet:pixel(492, 72) }, { support.RED, support.RED })
  assert_eq({ sheet:pixel(432, 72), sheet:pixel(10, 170) }, { support.WHITE, 0xFF202428 })
end)

test("a body that fails is the failure, and leaves its frames", function()
  local run = harness.lua("record('door', function() error('jammed') end)", moving_at(0))
  assert_contains(run:gives(1, "jammed").test.screenshots, { role = "sheet" })
end)

test("a camera that fails while the body runs fails the recording", function()
  local broken = harness.folder() .. "/broken"
  local screen = support.screen(function(count)
    if count == 2 then
      assert(io.open(broken, "w")):close()
    end
    return count == 2 and "no picture" or HERE
  end)
  local source = [[record("door", { interval = 0, motion = false }, function()
    wait_until(function() return io.open(params.broken) or false end)
    probe.get(client, "/status")
    sleep(0.05)
  end)]]
  harness.lua(source, screen, "--set=broken=" .. broken):gives(1, "took no screenshot")
end)

test("a bot records its world", function()
  support.stage()
  record("still", { motion = false }, function() end)
  local film = record("built", function()
    server:command("setblock 0 41 5 red_wool")
  end)
  assert(film.moved)
  assert_eq(support.hue(support.load(film.frames[#film.frames]), 427, 240), "red")
end)
