-- What a failure records by itself, from a real client's probe (a stand-in), and its trail.
local harness = require "../_harness"

local stand_in

local function script(path, reply)
  probe.post(stand_in.url, "/fixture/script", { path = path, replies = { reply } })
end

before_all(function()
  stand_in = harness.stand_in("client")
end)

test("a failure is pictured once, before the clean-up; a pass and a skip are not", function()
  local run = harness.lua(
    [[
    test("pass", function() assert(client:status()) end)
    test("skip", function() skip "no" end)
    test("fail", function()
      defer(function() screenshot "later" error "again" end)
      assert(false, "first")
    end)]],
    stand_in.attach
  )
  local tests = run:gives(1).results.tests
  assert_eq({ #tests[1].screenshots, #tests[2].screenshots, #tests[3].screenshots }, { 0, 0, 2 })
  assert_contains(tests[3].screenshots[1], { name = "client at the failure", rendered = false })
  assert_match(run:file("out/" .. tests[3].screenshots[1].path):sub(2, 4), "PNG")
  assert_eq(json.decode(run:events("state")[1].data).side, "client")
  assert_eq(#run:events("request"), 2, "only the test's own")
end)

test("a real client leaves a trail", function()
  local status = { side = "client", player = "A", playerRot = "90.5,0", dimension = "d" }
  status.playerPosX, status.playerPosY, status.playerPosZ = 1.25, 64, -3
  script("/status", { status = 200, body = json.encode { ok = true, data = status } })
  local source = [[client:status() wait_until(function()
    return io.open("out/timeline.jsonl"):read("a"):find('"kind":"position"')
  end)]]
  local run = harness.lua(source, stand_in.attach):gives(0)
  assert_contains(
    run:events("position")[1],
    { side = "client", x = 1.25, y = 64, z = -3, yaw = 90 }
  )
end)

test("a side that hangs or answers nonsense adds no failure", function()
  script("/ui/snapshot", { status = 200, body = "{}", delayMs = 2000 })
  script("/screenshot", { status = 200, body = '{"ok":true,"data":{"path":"s.lua"}}' })
  local run = harness.lua("client:status() assert(false, 'own')", stand_in.attach):gives(1)
  assert_eq(#run.test.failures, 1)
  assert_eq({ run.test.screenshots, run.results.problems }, { {}, {} })
  local states = run:events("state")
  assert_contains(states[3], { route = "/ui/snapshot", error = "no answer within 500 ms" })
  assert_contains(states[4].error, "cannot be read here")
end)
