local support = require "_support"

test("a player's message is an echo only to that player", function()
  local other = bot { name = "Other" }
  client:wait_chat("Other joined")
  local since = mark()
  client:chat("héllo 😀")
  assert_eq(other:wait_chat("héllo"), "<Tester> héllo 😀")
  assert_eq(client:messages { since = since }, "")
  assert_eq(client:messages { since = since, echo = true }, "<Tester> héllo 😀")
end)

test("the same words from another player are no echo", function()
  local other = bot { name = "Parrot" }
  local speaking = spawn(other.chat, other, "snap")
  client:chat("snap")
  speaking:wait()
  client:wait_chat("<Parrot> snap")
  assert_not_contains(client:messages(), "<Tester> snap")
end)

test("a command has run when it returns", function()
  for _, block in ipairs { "gold_block", "air" } do
    client:command("setblock 0 45 0 " .. block)
    assert_eq(server:block(0, 45, 0).name, "minecraft:" .. block)
  end
  client:wait_chat("Changed the block at 0, 45, 0")
end)

test("components become the text that the game shows", function()
  server:command [[tellraw @a ["§6Gold ",{"translate":"chat.type.emote","with":["Ann","waves"]}] ]]
  server:command [[tellraw @a {"text":"a","extra":[{"text":"b","bold":true},"c"]}]]
  assert_contains(probe.get(client, "/chat/tail?n=2").data, {
    count = 2,
    last = "abc",
    text = "Gold * Ann waves\nabc",
  })
end)

test("text that the game would kick for is refused", function()
  for _, message in ipairs { " ", "a\nb", "§a", "/say \127", ("x"):rep(257), ("😀"):rep(129), 7 } do
    support.refused(client, 400, "BAD_REQUEST", "/chat/send", { message = message })
  end
  client:chat(("é"):rep(256))
  client:wait_chat(("é"):rep(256), { echo = true })
end)
