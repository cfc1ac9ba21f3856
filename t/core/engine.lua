-- The C programs of t/unit, built as the binary under test was.
local files = require "mcrun.core.files"
local harness = require "../_harness"

local built = harness.BINARY:gsub("mcrun([^/]*)$", "t%1")

for _, source in ipairs(files.list(harness.ROOT .. "/t/unit")) do
  local name = source:match("(.*)%.c$")
  if name then
    test("t/unit/" .. source, function()
      local program = spawn { built .. "/" .. name, cwd = harness.ROOT }
      assert_eq(program:wait(), 0, program:output())
    end)
  end
end
