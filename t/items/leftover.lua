before_all(function()
  client:command("shop")
  client:window()
end)

test("a window from before the test satisfies no wait", function()
  assert_eq(client:window().title, "Shop")
  assert_raises(function()
    client:wait_window { title = "Shop", timeout = 0.1 }
  end, "no such window")
  client:command("shop")
  client:wait_window { title = "Shop" }
end)
