-- Tags, shuffling and the options of a test. None of this needs a game.
local harness = require "../_harness"

local function names(run)
  local list = {}
  for index, result in ipairs(run.results.tests) do
    list[index] = result.name
  end
  return table.concat(list, " ")
end

local TAGGED = {
  ["a.lua"] = [[
    local function passes() assert(true) end
    test("plain", passes)
    test_defaults { tags = "shop" }
    test("buy", passes)
    test("soak", { tags = { "slow" } }, passes)
  ]],
  ["b.lua"] = "print('it ran') assert(true)",
}

test("--tag takes some and leaves out others", function()
  for wish, expected in pairs {
    shop = "buy soak",
    ["!slow"] = "plain buy b",
    ["shop, !slow"] = "buy",
    ["slow,other"] = "soak",
  } do
    local run = harness.run({ ".", "--tag", wish, files = TAGGED }):gives(0)
    assert_eq(names(run), expected)
    assert_eq(run.output:match("names the tag '(.-)'"), wish:match("other"))
    assert_eq(run.output:find("it ran") ~= nil, wish == "!slow")
  end
  harness.run({ ".", "--tag=shpo", files = TAGGED }):gives(2, "no test was selected")
  harness.run({ ".", "--tag=a,,b", files = TAGGED }):gives(2, "tags, as in")
end)

test("a wrong option is refused", function()
  for options, message in pairs {
    ['isolate = "world"'] = "what to isolate",
    ['tags = "a b"'] = "a tag must be",
    ["tags = { slow = true }"] = "a list of texts",
    ['requires = "tiks"'] = "did you mean 'ticks'",
  } do
    harness.lua(("test('t', { %s }, print)"):format(options)):gives(1, message)
  end
  harness.lua("test_defaults { isolate = 'player' } assert(true)"):gives(1, "needs a test()")
  harness.json({ requires = "tiks", steps = { { ticks = 1 } } }):gives(2, "requires", "'ticks'")
  harness.json({ steps = { { ticks = 1, timeoutTicks = 2 } } }):gives(2, "'path' is missing")
end)

test("a seed gives one order, in jobs, in shards and under a filter", function()
  local contents = {}
  for _, file in ipairs { "a", "b", "c", "d" } do
    local source = "for i = 1, 5 do test('%s' .. i, function() assert(not params.fail) end) end"
    contents[file .. ".lua"] = source:format(file)
  end
  local function order(...)
    return names(harness.run({ files = contents, ".", "--shuffle", ... }):gives(0))
  end
  local function only(pattern, whole)
    return (
      whole
        :gsub("%S+ ?", function(name)
          return name:find(pattern) and name or ""
        end)
        :gsub(" $", "")
    )
  end
  local failed = harness.run { ".", "--shuffle", "--set=fail=1", files = contents }
  local seed = "--seed=" .. assert_match(failed.output, [[--shuffle --seed (\d+)]])
  failed:gives(1, "To replay it")
  local whole = order(seed)
  assert_eq({ whole, #whole }, { names(failed), 59 })
  assert(order("--seed=1") ~= order("--seed=2"))
  assert_eq(order(seed, "--jobs=2"), whole)
  assert_eq(order(seed, "--filter=[24]"), only("[24]", whole))
  assert_eq(order(seed, "--shard=2/2"), only("[bd]", whole))
end)
