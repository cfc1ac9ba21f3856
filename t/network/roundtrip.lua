-- scenarios/roundtrip.lua as someone would run it on a network of their own: by its address alone.
local Attempt = require "mcrun.test.attempt"
local harness = require "../_harness"

local trips = 0

local function start(...)
  local game = Attempt.current.game
  game:ensure()
  trips = trips + 1
  local arguments = {
    harness.ROOT .. "/scenarios/roundtrip.lua",
    "--address=127.0.0.1:" .. game.address.port,
    "--set=player=Trip" .. trips,
  }
  for _, setting in ipairs { ... } do
    table.insert(arguments, "--set=" .. setting)
  end
  return harness.start(arguments)
end

local function evidence_of(run)
  return json.decode(run.stdout:match('\n({[^\n]*"status"[^\n]*})\n') or error(run.output))
end

local function fails(run, stage, reason)
  run:finish():gives(1, reason)
  assert_contains(evidence_of(run), { status = "FAIL", failed = stage })
  assert_not_contains(run.output, '"status":"PASS"')
end

test("it passes, and says so in one line", function()
  for _ = 1, harness.IS_SOAK and 50 or 1 do
    local run = start():finish():gives(0, '"status":"PASS"')
    local evidence = evidence_of(run)
    assert_eq(evidence.route, { "lobby", "backend-a", "backend-b", "lobby", "backend-a" })
    assert_eq(evidence.witness, "proxy")
    local place = { evidence.targetX // 1, evidence.targetY // 1, evidence.targetZ // 1 }
    servers["backend-a"]:wait_log(("rtp: Trip%d to %d, %d, %d"):format(trips, table.unpack(place)))
  end
end)

test("each promise that is broken is named", function()
  local cases = {
    { start("command=list", "patience=1"), "transfer", "no transfer" },
    { start("destination=backend-b"), "transfer", "wrong backend" },
    { start("region=50,50,-50,-50"), "region", "outside the region" },
    { start("min_y=65"), "height", "too low: y 64.0" },
    { start("visit=nowhere"), "visit", "The specified server nowhere does not exist" },
    -- The spawn point is in the region, and high enough.
    { start("command=server backend-a", "min_y=0", "patience=2"), "teleport", "no teleport" },
  }
  for _, case in ipairs(cases) do
    fails(table.unpack(case))
  end
  start("regoin=1"):finish():gives(1, "there is no setting regoin")
end)

test("a slow Redis makes it too slow", function()
  link("backend-a", "redis"):delay(0.25)
  fails(start("max_ms=500"), "latency", "too slow")
end)

test("a proxy that is down fails it at once", function()
  local port = require("mcrun.core.ports").take()
  local run =
    harness.start { harness.ROOT .. "/scenarios/roundtrip.lua", "--address=127.0.0.1:" .. port }
  fails(run, "join", "connection refused")
  assert(run.test.duration_ms < 3000)
end)

if harness.IS_SOAK then
  test("a proxy that hangs does not hold it for 30 s", function()
    local began = now()
    local run = start("command=list", "patience=100")
    servers.lobby:wait_log(("Trip%d left the game"):format(trips))
    servers.proxy:pause()
    run:finish():gives(1, '"status":"FAIL"')
    assert(now() - began < 30)
  end)
end
