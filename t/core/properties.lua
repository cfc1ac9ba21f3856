local harness = require "../_harness"
local properties = require "mcrun.core.properties"

test("properties as Java reads them", function()
  local content = table.concat({
    "\u{FEFF}# a=comment \\",
    "a=1",
    "  b : 2 ",
    "c 3",
    "! d=4",
    "e=one \\",
    "   two",
    [[f\:\ g=\u95e8\ud83d\ude00\t\\]],
    "h",
    "a=last",
  }, "\r\n")
  local path = harness.folder { p = content } .. "/p"
  assert_eq(
    properties.read(path),
    { a = "last", b = "2 ", c = "3", e = "one two", ["f: g"] = "门😀\t\\", h = "" }
  )
  assert_eq(properties.read(path .. "-absent"), {})
end)

test("whatever a file held, what is set is read back", function()
  math.randomseed(harness.SEED)
  local path = harness.folder() .. "/p"
  for _ = 1, harness.ROUNDS do
    local key, value = harness.awkward_text(), harness.awkward_text()
    require("mcrun.core.files").write(path, harness.awkward_text())
    properties.set(path, { [key] = value })
    assert_eq(properties.read(path)[key], value)
  end
end)
