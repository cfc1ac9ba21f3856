-- Faults in processes and links, on two sandboxes and a Redis.
local harness = require "../_harness"
local support = require "../instances/_support"

local NETWORK = [[{
  "servers": { "one": "sandbox", "two": "sandbox" },
  "services": {
    "redis": { "type": "redis" },
    "caller": {
      "command": "echo up; while read line; do timeout 5 redis-cli -p {{redis.port}} $line 2>&1; echo over; done",
      "env": { "REDISCLI_AUTH": "{{redis.password}}" },
      "ready": "^up$"
    }
  }
}]]

local SUITE = [[
  local redis, caller = servers.redis, servers.caller

  test("redis", function()
    assert_eq(redis:command "SET k 'a b'", "OK")
    assert_eq(redis:command 'RPUSH list "x\\r\\ny" "" z', "3")
    assert_eq(redis:command "LRANGE list 0 -1", "x\r\ny\n\nz")
    assert_eq(redis:command "GET absent", "")
    assert_eq(redis:try("EXISTS k").result, 1)
    assert_eq(redis:try("INCR k").outcome, "failed")
    assert_raises(function() redis:command "NOSUCH" end, "is not a valid command")
    assert_raises(function() redis:command "PING\nFLUSHALL" end, "one line")
  end)

  test("a delay holds each way, and keeps the order", function()
    link(caller, redis):delay(0.1)
    local began = now()
    caller:send "ECHO late"
    caller:wait_log "late"
    assert(now() - began >= 0.2)
    caller:wait_log "over"
  end)

  test("a cut, and its end", function()
    local cable = link("redis")
    cable:cut()
    caller:send "ECHO lost"
    caller:wait_log "over"
    assert_match(caller:log(), "(?i)error|closed|reset")
    cable:cut { silent = true }
    caller:send "ECHO held"
    assert_never(function() assert_contains(caller:log(), "held") end, 0.2)
    cable:restore()
    caller:wait_log "held"
    assert_not_contains(caller:log(), "lost")
    cable:cut()
  end)

  test("a fault has ended with its test", function()
    caller:send "ECHO whole"
    caller:wait_log "whole"
  end)

  test("a cut of the players' link drops them", function()
    link(client, server):cut()
    assert(client:wait_kick())
  end)

  test("a paused server does not tick, and goes on afterwards", function()
    server:pause()
    assert_raises(function() server:status() end, "that side is paused")
    local is_heard = false
    local said = spawn(function()
      client:chat "while paused"
      is_heard = client:wait_chat("while paused", { echo = true })
    end)
    assert_never(function() return is_heard end, 0.3)
    server:resume()
    said:wait()
    server:wait_log "while paused"
    servers.two:pause()
  end)

  test("kill, start and stop", function()
    servers.two:kill()
    assert_raises(function() servers.two:status() end, "that side has ended")
    assert_raises(function() servers.two:kill() end, "it is not running")
    servers.two:start()
    assert_eq(servers.two:try("op Tester").outcome, "unchanged")
    redis:stop()
    assert(client:position())
  end)

  test("the next test has them back", function()
    assert_eq(redis:command "GET k", "a b")
    redis:command "SET k c"
    redis:restart { kill = true }
    assert_eq(redis:command "GET k", "a b")
  end)

  test("a crash of any member fails the test", function()
    redis:command "CONFIG SET save ''"
    pcall(redis.command, redis, "SHUTDOWN")
    sleep(600)
  end)
]]

test("faults", function()
  local run = support.project({ ["instances/net.json"] = NETWORK }):lua(SUITE)
  run:gives(1, "8 passed, 1 failed")
  assert_contains(run.results.tests[9].reason, "the redis exited with code 0")
end)

harness.soak_test("a fault of the set-up lasts for the file, or is refused", function()
  local project =
    support.project { ["instances/net.json"] = NETWORK:gsub(', "two": "sandbox"', "") }
  project:write(
    "a.lua",
    [[
    before_all(function() link("redis"):cut() end)
    test("mends it", function()
      assert_eq(tostring(link "redis"), "<link caller to redis>")
      assert_raises(function() link("redis"):delay(math.huge) end, "a delay has an end")
      link("redis"):delay(0)
    end)
    test("finds it cut", function()
      servers.caller:send "ECHO through"
      servers.caller:wait_log "over"
      assert_not_contains(servers.caller:log(), "through")
    end)
  ]]
  )
  project:write(
    "b.lua",
    [[
    before_all(function() servers.redis:kill() end)
    test("without redis", function() assert(client:position()) end)
  ]]
  )
  local run = project:run({ "a.lua", "b.lua", "a.lua" }):gives(1, "the set-up leaves redis down")
  assert_eq(
    harness.verdicts(run.results.tests),
    { "pass", "pass", "fail", "skipped", "pass", "pass" }
  )
end)

harness.soak_test("a warm network heals what a killed run did to it", function()
  local project =
    support.project { ["instances/net.json"] = NETWORK:gsub(', "two": "sandbox"', "") }
  defer(function()
    project:run { "stop" }
  end)
  project:write("s.lua", "link('redis'):cut() server:pause() print 'in' sleep(600)")
  local run = project:start { "s.lua", "--keep-running" }
  run.process:expect("^in$", { timeout = 60 })
  run:signal("KILL")
  run:finish()
  project
    :lua("servers.caller:send 'ECHO whole' servers.caller:wait_log 'whole' client:chat 'hi'")
    :gives(0, "the game is warm")
end)
