before_all(function()
  client:command("shop")
  client:window()
end)

test("a slow reply does not make an old window look new", function()
  local Window = require "mcrun.api.player.window"
  local read = Window.read
  defer(function()
    Window.read = read
  end)
  function Window.read(...)
    local data = read(...)
    sleep(data.ageMs / 1000)
    return data
  end
  assert_raises(function()
    client:wait_window { title = "Shop", timeout = 0.5 }
  end, "no such window")
end)

test("a window from before the test satisfies no wait", function()
  assert_eq(client:window().title, "Shop")
  assert_raises(function()
    client:wait_window { title = "Shop", timeout = 0.1 }
  end, "no such window")
  client:command("shop")
  client:wait_window { title = "Shop" }
end)
