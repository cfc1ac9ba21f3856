-- The folders use each other as docs/architecture.md says.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

---Each may use itself and those before it. `report` stands apart.
local LAYERS = {
  { "core" },
  { "game", "drivers" },
  { "test" },
  { "api" },
  { "agent" },
  { "compile" },
  { "repl" },
  { "cli", "mcp" },
}
local USERS_OF_REPORT = { "repl", "cli", "mcp" }
---What is no folder of stdlib: the bindings, and what the build writes.
local BUILT_IN = { "host", "version", "annotations", "openapi" }
---The only ways up, by which `agent{}` and `pause()` load what stands on the API.
local DOORS = { ["api/agents.lua"] = "agent", ["api/init.lua"] = "repl" }

local heights = {}
for height, folders in ipairs(LAYERS) do
  for _, folder in ipairs(folders) do
    heights[folder] = height
  end
end

local function may_use(path, used)
  local user = path:match("^%w+")
  if user == used or used == "core" or tables.lists(BUILT_IN, used) or DOORS[path] == used then
    return true
  elseif used == "report" then
    return tables.lists(USERS_OF_REPORT, user)
  end
  return heights[user] ~= nil and heights[used] ~= nil and heights[used] <= heights[user]
end

---Each "path: name" where a file under `folder` names what `is_allowed` refuses.
local function breaches(folder, pattern, is_allowed)
  local root, found, seen = harness.ROOT .. "/" .. folder, {}, 0
  for _, file in ipairs(text.sorted_keys(assert(files.stamps(root)))) do
    local path = file:sub(#root + 2)
    for name in (files.read(file) or ""):gmatch(pattern) do
      seen = seen + 1
      found[#found + 1] = not is_allowed(path, name) and path .. ": " .. name or nil
    end
  end
  assert(seen > 100, "the search has missed most of " .. folder)
  return found
end

test("a layer of stdlib uses only those before it", function()
  assert_eq(breaches("stdlib", "require[ (]+[\"']mcrun%.(%w+)", may_use), {})
end)

test("the rule refuses a way up, and a folder that has no layer", function()
  assert(may_use("cli/run.lua", "report") and may_use("drivers/redis.lua", "game"))
  for path, used in pairs {
    ["core/task.lua"] = "game",
    ["api/waits.lua"] = "agent",
    ["agent/init.lua"] = "mcp",
    ["repl/session.lua"] = "cli",
    ["report/html.lua"] = "test",
    ["test/suite.lua"] = "report",
    ["unlisted/init.lua"] = "game",
  } do
    assert(not may_use(path, used), path)
  end
end)

test("runtime includes neither Lua nor a binding", function()
  local bindings = assert(files.list(harness.ROOT .. "/lua"))
  local function is_free_of_lua(_, header)
    return not (header:find("^lua") or header:find("lauxlib") or header:find("/lua"))
      and not tables.lists(bindings, header)
  end
  assert_eq(breaches("runtime", '#include [<"]([^>"]+)', is_free_of_lua), {})
end)
