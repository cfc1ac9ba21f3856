-- More than one player: an operator, and a guest who is not.

test("players hear each other", function()
  local guest = bot { name = "Guest" }
  guest:chat("hello there")
  client:wait_chat("<Guest> hello there")
end)

test("only an operator may change the time", function()
  local guest = bot { name = "Guest" }
  guest:command("time set midnight")
  guest:wait_chat("Unknown or incomplete command")

  client:command("time set noon")
  client:wait_chat("Set the time")
end)
