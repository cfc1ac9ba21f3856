-- The store in C behind a process's output and a console's log.
local harness = require "../_harness"
local lines = require "mcrun.host.lines"

test("lines keep their numbers while old ones are let go, and the size stays bounded", function()
  math.randomseed(harness.SEED)
  local store, all, open = lines.new(2000), {}, ""
  local first, last
  for _ = 1, harness.ROUNDS do
    local piece = harness.awkward_text():rep(math.random(5))
    local ended, still_open
    ended, still_open, first, last = store:write(piece)
    assert_eq(ended .. still_open, open .. piece)
    open = still_open
    for line in ended:gmatch("([^\n]*)\n") do
      all[#all + 1] = line:gsub("\r$", "")
    end
    assert_eq(last, #all)
    -- A long open line can push out every whole one.
    if first <= last then
      assert_eq({ store:line(first), store:line(last) }, { all[first], all[last] })
    end
    assert(#store:text() <= 2000 + #open + #ended)
  end
  assert(first > 1)
  assert_eq({ store:line(first - 1), store:line(last + 1), store:line(-1) }, {})
end)

test("text without a line break is cut into lines", function()
  local store = lines.new(1 << 20)
  local ended, open, _, last = store:write(("x"):rep(70000))
  assert_eq({ #ended, open, last }, { 70000, "", 1 })
end)
