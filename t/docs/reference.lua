-- The API reference is whole and current.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local markdown = require "../../tools/types/markdown"
local reference = require "mcrun.api.reference"

test("every public name has a description", function()
  local bare = {}
  for _, entry in ipairs(reference.get().entries) do
    bare[#bare + 1] = entry.description == "" and ("%s %s"):format(entry.place, entry.name) or nil
  end
  assert(not bare[1], "write a sentence above these:\n" .. table.concat(bare, "\n"))
end)

test("docs/api.md", function()
  local path, page = harness.ROOT .. "/docs/api.md", markdown()
  if params.update then
    assert(files.write(path, page))
  end
  assert(harness.read(path) == page, "out of date: run this test with --set update=1")
  for _, name in ipairs { "`wait_until(", "`:walk_to(", "`:wait_kick(", "`json.null`", "## Window" } do
    assert_contains(page, name)
  end
end)
