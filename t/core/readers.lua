-- Whatever a person writes, a reader gives a result or a usage error, never a crash.
local compile = require "mcrun.compile"
local errors = require "mcrun.core.errors"
local harness = require "../_harness"
local options = require "mcrun.cli.options"
local scenario = require "mcrun.compile.scenario"
local text = require "mcrun.core.text"

before_each(function()
  math.randomseed(harness.SEED)
end)

-- A scenario's own pcall lets a usage error through.
local catch_all = package.loaded._G.pcall

local function pick(list)
  return list[math.random(#list)]
end

local function random_value()
  return pick {
    true,
    false,
    json.null,
    0,
    200,
    -1,
    2.5,
    1e308,
    math.mininteger,
    "",
    "/x",
    "200",
    "server",
    "GET",
    "{{player}}",
    harness.awkward_text(),
    {},
    json.array(),
    { 1, 2 },
    { "a" },
    { a = { 1, 0.5 } },
    { [harness.awkward_text()] = harness.awkward_text() },
    { a = 1 },
    { a = "{{player}}" },
    { times = 2 },
  }
end

test("a scenario compiles to valid Lua, or is refused", function()
  local step_keys, check_keys =
    text.sorted_keys(scenario.STEP_RULES), text.sorted_keys(scenario.EXPECT_RULES)
  local compiled = 0
  for _ = 1, harness.ROUNDS * 4 do
    local step = { path = "/log/tail", expect = { [pick(check_keys)] = random_value() } }
    step[pick(step_keys)] = random_value()
    local source = json.encode { steps = { step } }
    local is_valid, outcome = catch_all(compile, source, "s.json")
    if is_valid then
      compiled = compiled + 1
      assert(load(outcome))
    else
      assert(
        errors.is_failure(outcome) and outcome.kind == "usage",
        source .. ": " .. tostring(outcome)
      )
    end
  end
  assert(compiled > harness.ROUNDS / 10)
end)

test("a command line is read, or refused", function()
  local known =
    { "check", "--", "-", "--json", "--probe", "--address", "--timeout", "--set", "--filter" }
  for _ = 1, harness.ROUNDS do
    local words = {}
    for index = 1, math.random(4) do
      words[index] =
        pick { pick(known), pick(known) .. "=" .. harness.awkward_text(), harness.awkward_text() }
    end
    local parsed, mistake = options.parse(words)
    assert(parsed.targets and (not mistake or mistake.kind == "usage"), tostring(mistake))
  end
end)
