-- A world with two roles. The oracle alone has the console; agents, like any person who joins, can
-- only talk to it. village.replay.lua is a saved run of this, and needs no model.
local start_oracle = require "_oracle"

local CUSTOMS = [[
An oracle hears the chat. Say "conjure coal", "3 loaves" or "grow" to cast a spell.
For anything else, say a sentence that begins with "I pray". It answers in chat.]]

test("two villagers gather, craft and chant", { timeout = 900 }, function()
  if not has_model() then
    skip("set MCRUN_MODEL_URL to an OpenAI-compatible endpoint")
  end
  server:command("setblock -4 40 8 oak_log")
  server:command("setblock 5 40 8 oak_log")
  start_oracle(client)
  local ann, bob = bot { name = "Ann" }, bot { name = "Bob" }
  -- What they made in an earlier run on this world must not count.
  server:try("clear Ann")
  server:try("clear Bob")
  server:command("tp Ann -2.5 40 8.5")
  server:command("tp Bob 3.5 40 8.5")

  local torches = spawn(agent, {
    player = ann,
    goal = "Make torches. You need sticks, from one log, and coal.",
    persona = "You are a miner of few words. " .. CUSTOMS,
  })
  local supper = spawn(agent, {
    player = bob,
    goal = "Make a crafting table from one log, and pray for something to eat.",
    persona = "You are a hungry carpenter. " .. CUSTOMS,
  })
  torches:wait()
  supper:wait()

  ann:wait_item("torch")
  bob:wait_item("crafting_table")
  bob:wait_item("bread")
end)
