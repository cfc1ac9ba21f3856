-- conform fails a probe with a planted fault, and blames the right route.
local harness = require "../_harness"
local support = require "_support"

local proxy

before_all(function()
  local sound = support.probe()
  proxy = spawn {
    "node",
    harness.ROOT .. "/t/conform/faulty.js",
    sound.url,
    env = { TOKEN = sound.token },
    ready = [[http://\S+]],
  }
end)

local function conform(fault, filter)
  local attach = ("--probe=server=%s/%s"):format(proxy.ready, fault)
  return support.conform { attach, "--filter=" .. filter, attach = true }
end

test("without a fault, nothing fails", function()
  local run = conform("none", "^/(command|mods|log/tail|world/b.*|items?)$|guards"):gives(0)
  assert_eq(#support.routes(run.rows.server, "passed"), 8)
end)

for _, case in ipairs {
  { "wrong-type", "/mods", 'reply.data.count is "0", not of type integer' },
  { "missing-member", "/log/tail", "reply.data.lines[0].level is missing" },
  { "newest-first", "/log/tail", "oldest first" },
  { "always-air", "/world/block", 'expected "minecraft:oak_log", got "minecraft:air"' },
  { "always-ok", "/command", 'expected "invalid", got "ok"' },
  { "over-declared", "/loot", "declared, but not served" },
  { "unserved", "/items", "declared, but not served" },
  { "throwing", "/item", "expected 200, got 500" },
  { "not-json", "/mods", "not JSON" },
  { "pretending", "/world/break", "the block is still there" },
  { "defaulting", "/world/block", "must be a 400, got 200" },
  { "any-origin", "(guards)", "/status with an Origin: expected 403, got 200" },
  { "any-host", "(guards)", "/status with a foreign Host: expected 403, got 200" },
  { "open-route", "(guards)", "/log/tail with no token: expected 401, got 200" },
} do
  local fault, route, why = table.unpack(case)
  test(("%s fails %s"):format(fault, route), function()
    local run = conform(fault, ("^\\Q%s\\E$"):format(route)):gives(1, "FAILED")
    assert_eq(run.rows.server[route].result, "failed")
    assert_contains(run.rows.server[route].detail, why)
    assert_contains(run:file("out/junit.xml"), "<failure")
  end)
end

test("a route that relies on a failed one is not checked", function()
  local rows = conform("always-ok", "^/(command|world/break)$"):gives(1).rows.server
  assert_eq(rows["/world/break"].result, "not checked")
  assert_contains(rows["/world/break"].detail, "needs /command of the server, which failed")
end)

test("a probe that takes malformed coordinates is sent none that would break a block", function()
  conform("defaulting", "^/world/b"):gives(1)
  assert_match(proxy:output(), [[defaulting GET /world/break\?x=5]])
  assert_eq(re.compile([[defaulting GET /world/break\S*many]]):find(proxy:output()), nil)
end)
