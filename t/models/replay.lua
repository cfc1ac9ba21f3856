-- The scenario that a run with models leaves, and the page that shows such a run.
local Browser = require "../report/_browser"
local Endpoint = require "_endpoint"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local calls = Endpoint.calls
local REPLAY = "out/replays/s.replay.lua"

local function says(message)
  return calls("chat", { message = message })
end

---Runs the replay from beside its scenario, after changing it.
local function replay(run, from, to)
  local source = run:file(REPLAY)
  source = from and source:gsub(from, to) or source
  local scenario = { ["in/s.lua"] = run:file("s.lua"), ["in/again.lua"] = source }
  return support.run(nil, { "in/again.lua", files = scenario })
end

local function after(line, answer)
  return function()
    client:wait_chat(line)
    return answer
  end
end

test("agents take their turns in the same order, and the author's checks judge them", function()
  local endpoint = Endpoint.start {
    ["You are end"] = { after("one", says("two")), after("three", says("four")) },
    ["You are 7up"] = { says("one"), after("two", says("three")) },
  }
  local run = support
    .lua(
      endpoint,
      [[
    test("a ]=] \"talk\"", function()
      local ear = bot { name = "Ear" }
      local slow = spawn(agent, { player = "end", goal = "Talk." })
      assert_eq(agent({ player = "7up", goal = "Talk." }).steps, 3)
      slow:wait()
      assert_match(ear:messages(), "(?s)one.*two.*three.*four")
    end)]]
    )
    :gives(0)
  replay(run):gives(0, "1 passed")
  replay(run, '"three"', '"tree"'):gives(1, "in/s.lua:6")
  replay(run, ':chat%("two"%)', ':equip { item = "stone", timeout = 0 }'):gives(1, "in/again.lua:8")
  replay(run, "talk", "walk"):gives(1, "the replay has no script for")
  replay(run, "function%(stage%).*end,", "function() end,"):gives(1, "no further part for")
end)

test("a call that failed or was stopped is made again, since it may have done something", function()
  local endpoint = Endpoint.start {
    calls("go", { to = { 0.5, 90, 8.5 } }),
    calls("go", { to = { 0.5, 40, -30 } }),
  }
  local run = support
    .lua(
      endpoint,
      [[
    local cat = bot { name = "Cat" }
    local walker = spawn(agent, { player = cat, goal = "Go north." })
    wait_until(function() return cat:position().z < 7 end)
    walker:stop()]]
    )
    :gives(0)
  assert_match(
    run:file(REPLAY),
    [[(?s)-- Cat walked to .*pcall\(.*90.*-- It was stopped here.*pcall\(.*-30]]
  )
  replay(run):gives(0)
end)

test("a replay has its scenario's tests, tags and files, wherever it lies", function()
  local yes = calls("pick", { choice = "yes" })
  local endpoint = Endpoint.start { yes, yes }
  -- Nothing here starts the game.
  local scenario = [[
    local function asks()
      assert_eq(choose { question = "Well?", choices = { yes = "It is." } }, "yes")
      assert_raises(function() arena { structure = "pen.nbt" } end, "in/pen.nbt")
    end
    test("shared", { tags = "asks" }, asks)
    test("alone", { tags = "asks", isolate = "server" }, asks)]]
  local folder = harness.folder { ["in/s.lua"] = scenario }
  local sandbox = "--instance=sandbox"
  local env = { MCRUN_MODEL_URL = endpoint.url }
  harness.run({ "in/s.lua", sandbox, folder = folder, env = env }):gives(0, "2 passed")
  files.write(folder .. "/again.lua", harness.read(folder .. "/" .. REPLAY))
  harness.run({ "again.lua", sandbox, "--tag=asks", folder = folder }):gives(0, "2 passed")
end)

test("a replay draws the numbers that its run drew, in a test and outside one", function()
  local draw = [[
    local drawn = math.random(1e9)
    assert_eq(choose { question = "Which?", choices = { yes = "It is." } }, "yes")
    print("drew " .. drawn .. ".")]]
  for _, scenario in ipairs { draw, 'math.random() test("t", function() ' .. draw .. " end)" } do
    local endpoint = Endpoint.start { calls("pick", { choice = "yes" }) }
    local run = support.lua(endpoint, scenario):gives(0)
    replay(run):gives(0, (assert(run.output:match("drew %d+%."))))
  end
end)

harness.soak_test(
  "the live page and the report show each player's goal, thoughts and actions as text",
  function()
    local markup = "<img src=x onerror=alert(1)></script>"
    local is_seen
    local thinking = says("hi")
    thinking.reasoning_content = markup
    local endpoint = Endpoint.start {
      ["You are Cat"] = { thinking, calls(markup) },
      ["You are Dog"] = {
        function()
          wait_until(function()
            return is_seen
          end, { timeout = 90 })
          return calls("finish", { summary = markup })
        end,
      },
    }
    local run = support.start(endpoint, {
      "s.lua",
      "--live",
      files = {
        ["s.lua"] = [[
    agent { player = "Cat", goal = "Greet <b>all</b>." }
    agent { player = "Dog", goal = "Wait." }
    assert(true)]],
      },
    })
    local browser = Browser.start(harness.ROOT, harness.folder())
    local function open(address)
      browser:open(address .. "#view=agents")
      browser:await('document.querySelectorAll(".agents .card").length === 2')
      local cards = browser:texts(".agents .card")
      assert_match(
        cards[1],
        "^Catgoal\\QGreet <b>all</b>.thought"
          .. markup
          .. '\\E.*chat { message = "hi" }.*Said.*no tool'
      )
      assert_eq(browser:evaluate('document.querySelectorAll(".agents img, .agents b").length'), 0)
      return cards[2]
    end
    assert_eq(open(run.process:expect([[^Live: (\S+)$]], { timeout = 60 })), "DoggoalWait.")
    is_seen = true
    run:finish():gives(0)
    assert_contains(
      open(files.real_path(run.folder) .. "/out/report.html"),
      "100 tokens: " .. markup
    )
  end
)
