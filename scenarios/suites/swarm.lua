-- Under load: how long the players wait, and how long the server's ticks take.
-- On a machine that is busy with other work, SLACK=5 in the environment allows five times as long.
local slack = tonumber(os.getenv("SLACK") or 1)

test("twenty players open the shop without lag", { tags = "load" }, function()
  local crowd = bots(20)
  server:assert_tick_times({ p50 = 50 * slack }, function()
    local latency = crowd:measure(function(player)
      player:command("shop")
      player:wait_window({ title = "Shop" }):close()
    end, { rounds = 5 })
    assert(latency.p95 < 1 * slack, tostring(latency))
  end)
end)
