-- report.html and the live page, in a real browser.
local Browser = require "_browser"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local timelines = require "_timelines"

local MARKUP = "</script><!--<script><img src=x onerror=alert(1)>&amp;"

-- Each `hold` lasts until this test makes a file of that name.
local PLAYED = [[
local function hold(name)
  wait_until(function() return io.open(name) end, { timeout = 100 })
end
test("passes " .. params.markup, function()
  server:command("setblock 2 40 8 gold_block")
  assert(os.rename(screenshot "before", "s.screenshots/view.bot.png"))
end)
test("fails", function()
  local guest = bot { name = "Guest" }
  step("greet " .. params.markup, function()
    guest:chat(params.markup)
    client:wait_chat("onerror")
  end)
  hold("seen")
  step("travel", function() server:command("tp Guest 30.5 40 8.5") end)
  server:command("fill -5 40 5 5 45 12 bricks hollow")
  record("clip", function() client:look_at(9, 41, 9) end)
  log(params.markup)
  step("compare", { continue = true }, function() assert_screenshot("view", { timeout = 0 }) end)
  assert_eq("left <b>one</b>", "left <i>two</i>") -- <u>comment</u>
end)
]]

local browser, played

local function assert_no_markup()
  local count = "document.querySelectorAll('img[src=x], b:not(.chip b), i, u').length"
  assert_eq(browser:evaluate(count), 0)
end

local function readout()
  return browser:text(".readout")
end

before_all(function()
  browser = Browser.start(harness.ROOT, harness.folder())
  played = harness.start {
    "s.lua",
    "--instance=sandbox",
    "--live",
    "--set=markup=" .. MARKUP,
    files = { ["s.lua"] = PLAYED, ["s.screenshots/keep"] = "" },
  }
end)

test("the live page shows each player, its map and the steps, and then the outcome", function()
  local function release()
    assert(files.write(played.folder .. "/seen", ""))
    return played:finish()
  end
  defer(release)
  local url = played.process:expect([[^Live: (\S+)]])
  browser:open(url)
  assert_eq(browser:text("#top .badge"), "running")
  browser:click(".players [role=tab]:has-text('Guest')")
  assert_eq(browser:texts(".players [role=tab]"), { "Guest", "client" })
  browser:await("document.querySelector('.screen img[src^=blob]')?.naturalWidth == 640")
  assert_contains(browser:text(".stream .in-steps:has-text(': pass')"), "greet " .. MARKUP)
  assert_contains(browser:text(".stream .in-chat:has-text('<Guest>')"), MARKUP)
  assert_no_markup()

  browser:await([[(([red, green, , alpha]) => alpha == 255 && green > red)(
    document.querySelector(".chart canvas").getContext("2d").getImageData(70, 150, 1, 1).data)]])
  local x, across = assert_match(readout(), [[^x (-?\d+) .* (\d+) blocks]])
  browser:run([[
    const { x, y } = await page.locator(".chart").boundingBox();
    await page.mouse.move(x + 200, y + 100);
    await page.mouse.down();
    await page.mouse.move(x + 120, y + 100);
    await page.mouse.up();]])
  assert_match(readout(), ("^x %d "):format(x + 10))
  browser:press("+")
  assert_near(tonumber((re.match(readout(), [[(\d+) blocks]]))), across / 1.4, 1)

  browser:click("#tabs :text('Timeline')")
  -- On a busy machine mcrun does not wait for the page's last requests.
  browser.excuse = "net::ERR_"
  release():gives(1)
  assert_eq(browser:text("#top .badge.fail"), "Failed")
  browser.excuse = nil
  browser:click("#tests a:has-text('fails')")
  browser:click("#tabs :text('Overview')")
  assert_contains(browser:text(".failure .actual"), "<b>one</b>")

  local token = url:match("/(%x+)/$")
  assert_eq(spawn({ "grep", "-rq", token, played.folder .. "/out" }):wait(), 1)
  local pictures = played.results.tests[2].screenshots
  assert_eq(pictures[1].name, "clip", "the page's own pictures are no part of the evidence")
end)

test("the report opens on the first failure, with all that explains it", function()
  -- Nothing but the one file.
  local folder = harness.folder { ["report.html"] = played:file("out/report.html") }
  browser:open(folder .. "/report.html")
  assert_eq(browser:texts("#top .chip:has(b)"), { "1 failed", "1 passed" })
  assert_eq(
    browser:texts(".versus:has-text('left') pre"),
    { '"left <i>two</i>"', '"left <b>one</b>"' }
  )
  assert_contains(browser:text(".culprit"), '20  assert_eq("left <b>one</b>"')
  assert_eq(browser:texts(".step .name"), { "greet " .. MARKUP, "travel", "compare" })
  browser:click(".step summary")
  assert_contains(browser:text(".step[open] .source"), "guest:chat(params.markup)")
  assert_contains(browser:text(".step[open] .rows"), "<Guest> " .. MARKUP)
  assert_contains(browser:text(".card:has(h3 :text('Guest')) .facts"), "30.5, 40, 8.5")
  assert_eq(browser:texts("#tests .name")[2], "passes " .. MARKUP)
  assert_no_markup()
end)

test("pictures are inside the page, and a comparison is shown as one", function()
  browser:click("#tabs :text('Pictures')")
  local compared = browser:texts(".card.wide figcaption")
  assert_match(table.concat(compared, "|"), [[^expected.*\|actual.*\|diff]])
  assert_contains(browser:text("figcaption"), "client at the failure")
  assert_match(browser:text("figcaption"), [[clip \(1 of \d+\)]])
  browser:click(".card.wide .picture")
  browser:await("document.querySelector('dialog[open] img')?.naturalWidth == 854")
  browser:press("Escape")
  -- One picture was moved away to be the baseline.
  browser:press("k")
  assert_contains(browser:text(".gallery .empty"), "screenshots/before.png")
end)

test("the timeline filters by words, side and kind, and the keys walk it", function()
  browser:press("j", "2")
  assert_contains(browser:text(".row[aria-selected=true]"), "failure")
  browser:press("/")
  browser:run("await page.keyboard.type('ONERROR guest')")
  browser:run("await page.selectOption('select', 'server')")
  assert_contains(browser:text(".row.in-logs"), "<Guest> " .. MARKUP)
  browser:click(".chip:text('Logs')")
  browser:click(".chip:text('Game')")
  assert_eq(browser:text(".events .empty"), "No event matches.")
  browser:run("await page.selectOption('select', 'Guest')")
  browser:run("await page.focus('.events')")
  browser:press("End")
  assert_contains(browser:text("aside"), "/chat/send")
  assert_no_markup()
end)

test("the map shows where players went, and when", function()
  browser:click("#tabs :text('Map')")
  assert_contains(browser:texts(".legend > span"), "Guest30.5, 40, 8.5")
  browser:run("await page.focus('[type=range]')")
  browser:press("Home")
  assert_contains(browser:texts(".legend > span"), "Guestnot here yet")
  browser:click("#tabs :text('Logs')")
  assert_contains(browser:text("pre.log"), MARKUP)
end)

test("it follows the system's theme, and fits a narrow window", function()
  local background = "getComputedStyle(document.body).backgroundColor"
  browser:open(played.folder .. "/out/report.html", { width = 360, colorScheme = "dark" })
  assert_not_contains(browser:evaluate(background), "255")
  browser:click("#theme")
  assert_eq(browser:evaluate(background), "rgb(255, 255, 255)")
  for _, key in ipairs { "1", "2", "3", "4", "5" } do
    browser:press(key)
    assert_eq(browser:evaluate("document.documentElement.scrollWidth"), 360, "view " .. key)
  end
end)

test("of very many events, all can be reached and few are on the page", function()
  local count = harness.IS_SOAK and 100000 or 10000
  local contents = { ["out/timeline.jsonl"] = timelines.long(count) }
  local run = harness.run { "report", "out", files = contents }
  browser:open(run:gives(0).folder .. "/out/report.html#test=0&view=timeline")
  assert_eq((browser:text(".count"):gsub(",", "")), ("%d events"):format(count // 4 * 3 + 3))
  assert_contains(browser:text(".row[aria-selected=true]"), "the last straw")
  assert(#browser:texts(".row") < 100)
  browser:type("main [type=search]", ("number %d."):format(count - 3))
  assert_eq(browser:texts(".row .text"), { ("line number %d."):format(count - 3) })
  browser:click("#tabs :text('Map')")
  assert_eq(browser:texts(".legend > span"), { ("client%d, 40, 0"):format(count - 1) })
end)

test("a run that was killed says so, and shows the test that it was in", function()
  local timeline = timelines.long(10):gsub('\n[^\n]*"test_end".*', '\n{"t":12,"ki')
  local run = harness.run { "report", "out", files = { ["out/timeline.jsonl"] = timeline } }
  browser:open(run:gives(0).folder .. "/out/report.html")
  assert_eq(browser:texts(".badge"), { "error", "unfinished" })
  assert_eq(browser:text(".failure .message"), "the last straw")
  browser:press("k")
  assert_contains(browser:text(".failure .message"), "the run has not finished")
end)

test("the whole run lists instances and exceptions", function()
  local lines = { (timelines.long(1):match("[^\n]*")) }
  for index, event in ipairs {
    { kind = "game", label = "instance " .. MARKUP, instance = "a" },
    { kind = "exception", side = "server", group = "g", count = 3, type = "Oops", trace = MARKUP },
    { kind = "run_end" },
  } do
    event.t = index
    lines[index + 1] = json.encode(event)
  end
  local contents = { ["out/timeline.jsonl"] = table.concat(lines, "\n") }
  local run = harness.run { "report", "out", files = contents }
  browser:open(run:gives(0).folder .. "/out/report.html")
  assert_eq(browser:text(".card h3"), "instance " .. MARKUP)
  assert_eq(browser:text(".step summary"), "Oopsserver3×")
  browser:click(".step summary")
  assert_eq(browser:text(".step pre"), MARKUP)
  assert_no_markup()
end)

test("each attempt of a flaky test has its own failures and events", function()
  local source = [[test("moody", function()
    local is_second = os.remove("mark")
    assert(io.open("mark", "w")):close()
    log(is_second and "second try" or "first try")
    assert(is_second, "not yet")
  end)]]
  browser:open(harness.lua(source, "--retries=1"):gives(1).folder .. "/out/report.html")
  assert_eq(browser:texts(".badge"), { "flaky", "flaky" })
  assert_eq(browser:text(".failure .message"), "not yet")
  assert_eq(browser:texts(".row .text"), { "first try" })
  browser:click(".attempts a:has-text('2')")
  assert_eq(browser:texts(".row:has-text('second') .text"), { "second try" })
  assert_eq(browser:evaluate("document.querySelectorAll('.failure').length"), 0)
end)

test("in merged shards, each test has its own events", function()
  local folder = harness.folder {
    ["tests/a.lua"] = "log 'from a' assert(true)",
    ["tests/b.lua"] = "log 'from b' assert(false, 'b broke')",
  }
  for shard = 1, 2 do
    local words = { ("--shard=%d/2"):format(shard), "--evidence=shard" .. shard }
    harness.run { "tests", words[1], words[2], folder = folder, evidence = false }
  end
  harness.run({ "merge", "shard1", "shard2", folder = folder }):gives(1)
  browser:open(folder .. "/out/report.html")
  assert_contains(browser:text("#heading"), "shard 2")
  assert_contains(browser:text(".culprit"), "b broke")
  assert_eq(browser:texts(".row .text"), { "from b" })
end)
