local STRAGGLER_SECONDS = 0.1

test("a test leaves a bot behind, which is an operator", function()
  assert(bot { name = "Leaver", op = true })
end)

test("the next test's log says nothing of its going", function()
  assert_never(function()
    return re.find(server:log(), "Leaver")
  end, STRAGGLER_SECONDS)
end)
