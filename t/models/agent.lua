-- agent{}: its loop, its caps, what it is told, and what it cannot reach.
local Endpoint = require "_endpoint"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local calls = Endpoint.calls

local function play(endpoint, options)
  options = options or {}
  options.player, options.goal = options.player or "Ann", "Pass the time."
  options.model = options.model or endpoint.model
  return agent(options)
end

local function offered(request)
  local names = {}
  for index, tool in ipairs(request.tools) do
    names[index] = tool["function"].name
  end
  return table.concat(names, " ")
end

test("the model is told its persona, goal, surroundings, results and what others say", function()
  local endpoint = Endpoint.start {
    function()
      client:chat("hello Ann")
      return calls("chat", { message = "anyone here?" })
    end,
    calls("finish", { summary = "Met someone." }),
  }
  local outcome = play(endpoint, { persona = "You are shy." })
  assert_eq(outcome, { ended = "finished", steps = 2, tokens = 200, summary = "Met someone." })
  client:wait_chat("<Ann> anyone here?")
  assert_match(endpoint.requests[1].messages[1].content, "(?s)You are Ann.*You are shy")
  assert_match(endpoint:told(1), '(?s)Pass the time.*You are at 0.5 40.0 8.5.*player "Tester"')
  assert_match(endpoint:told(2), "(?s)^Said.*> <Tester> hello Ann.*step 2 of 30")
  assert_not_contains(endpoint:told(2), "anyone here?")
  assert_eq(endpoint.requests[1].model, "scripted")
end)

test("a confused model is corrected, and goes on", function()
  local nameless = calls("look")
  nameless.tool_calls[1].id, nameless.tool_calls[1]["function"].arguments = nil, { block = "chest" }
  local endpoint = Endpoint.start {
    calls("teleport", {}, "chat", { message = "not said" }),
    calls("chat", '{"message": "cut sho'),
    { content = "Let me think." },
    {
      content = '<think>{hm}</think><tool_call>{"name": "chat", "arguments": {"message": "tags"}}</tool_call>',
    },
    nameless,
  }
  assert_contains(play(endpoint), { ended = "finished", steps = 6 })
  assert_contains(endpoint.requests[2].messages[4].content, "there is no tool 'teleport'")
  assert_contains(endpoint:told(2), "Not done")
  assert_contains(endpoint:told(3), "expected an object")
  assert_contains(endpoint:told(4), "That called no tool")
  assert_match(endpoint:told(6), "^(No )?chest ")
  client:wait_chat("<Ann> tags")
  assert_not_contains(client:messages(), "not said")
end)

test("steps, tokens and idleness are capped", function()
  local looks = {}
  for index = 1, 99 do
    looks[index] = calls("look")
  end
  local endpoint = Endpoint.start(looks)
  assert_eq(play(endpoint, { max_steps = 15 }), { ended = "steps", steps = 15, tokens = 1500 })
  assert_eq(#endpoint.requests[15].messages, #endpoint.requests[14].messages)
  endpoint.usage.total_tokens = 4000
  assert_eq(play(endpoint, { max_tokens = 9000 }), { ended = "tokens", steps = 2, tokens = 8000 })
  assert(endpoint.requests[17].max_tokens < 4000)
  endpoint.usage = nil
  local uncounted = play(endpoint, { max_tokens = 9000 })
  assert(uncounted.ended == "tokens" and uncounted.steps > 0 and uncounted.tokens <= 9000)
  local talker = Endpoint.start { { content = "a" }, { content = "" }, { content = "c" } }
  assert_contains(play(talker), { ended = "stalled", steps = 3 })
  assert_raises(function()
    play(endpoint, { max_steps = 0 })
  end, "whole number from 1 up")
end)

test("a full context loses its oldest steps", function()
  local full =
    '{"error":{"code":400,"message":"request (5000 tokens) exceeds the available context size"}}'
  local endpoint = Endpoint.start { calls("look"), calls("look"), { status = 400, body = full } }
  assert_contains(play(endpoint), { ended = "finished", steps = 3 })
  assert_eq({ #endpoint.requests[3].messages, #endpoint.requests[4].messages }, { 6, 4 })
end)

test("a model without tools is told of them, and held to their shape", function()
  local endpoint = Endpoint.start {
    {
      content = '```json\n{"thought": "Greet.", "tool": "chat", "arguments": {"message": "plain"}}\n```',
    },
  }
  local parameters = { temperature = 0, max_tokens = json.null }
  play(endpoint, { model = { url = endpoint.url, tools = false, parameters = parameters } })
  client:wait_chat("<Ann> plain")
  local request = endpoint.requests[2]
  assert_eq({ request.temperature, request.tools, request.max_tokens }, { 0 })
  assert_contains(
    request.messages[1].content,
    "collect(block: string, count?: integer, tool?: string)"
  )
  assert_match(
    endpoint.received,
    '"properties":{"thought":{.*?},"tool":{"enum":\\["go"\\]},"arguments"'
  )
  assert_eq(request.messages[4].role, "user")
end)

test("with vision, a picture is shown once", function()
  local endpoint = Endpoint.start { calls("see"), calls("look") }
  play(endpoint, { vision = true })
  assert_match(endpoint:told(2)[2].image_url.url, "^data:image/png;base64,iVBORw0KGgo")
  assert_not_contains(json.encode(endpoint.requests[3]), "base64")
end)

test("a death ends the test, unless it is allowed", function()
  local endpoint = Endpoint.start {
    function()
      server:command("kill Ann")
      return calls("wait", { seconds = 1 })
    end,
  }
  play(endpoint)
  assert_contains(endpoint:told(2), "You died, and came back.")
  assert_eq(server:player("Ann").dead, false)

  local fatal = Endpoint.start {
    function()
      server:command("kill Cat")
      return calls("wait", { seconds = 1 })
    end,
  }
  support.lua(fatal, 'agent { player = "Cat", goal = "x" } assert(true)'):gives(1, "Cat died")
end)

test("an agent cannot reach the console", function()
  local endpoint = Endpoint.start {
    calls("chat", { message = "/op Ann" }),
    calls("chat", { message = "\u{3000}/op Ann" }),
    calls("command", { line = "op Ann" }),
    calls("eval", { lua = 'server:command("op Ann")' }),
    calls("see"),
    calls("remember", { topic = "a", note = "b" }),
    calls("go", { target = '") server:command("op Ann") --' }),
  }
  local ann = bot { name = "Ann" }
  play(endpoint, { player = ann })
  for number = 2, 8 do
    assert_match(endpoint:told(number), "^Failed: ")
  end
  assert_eq(
    offered(endpoint.requests[1]),
    "go collect build fight craft equip eat chest smelt trade chat look wait finish"
  )
  assert_not_contains(server:log(), "op Ann")
  assert_eq(server:try("deop Ann").outcome, "unchanged")

  for _, operator in ipairs { client, "client", bot { name = "Boss", op = true } } do
    assert_raises(function()
      play(endpoint, { player = operator })
    end, "is an operator, which an agent must not be")
  end
end)

test("nor is it an operator whom the author has made, before it plays or meanwhile", function()
  local ann = bot { name = "Ann" }
  local endpoint = Endpoint.start {
    function()
      server:command("op Ann")
      return calls("chat", { message = "I rule" })
    end,
  }
  defer(function()
    server:try("deop Ann")
  end)
  for _ = 1, 2 do
    assert_raises(function()
      play(endpoint, { player = ann })
    end, "Ann is an operator")
  end
  assert_eq(#endpoint.requests, 1)
  assert_not_contains(server:log(), "I rule")
  ann:set_op(false)
  assert_eq(play(endpoint, { player = ann }).ended, "finished")
end)

test("no secret reaches a prompt, the game, the memory, the evidence or the replay", function()
  local key, token = "sk-0f9e8d7c6b5a", "hush-1a2b3c4d5e"
  local endpoint = Endpoint.start {
    function()
      server:command("say the key is " .. key)
      return { status = 500, body = "no such key: " .. key }
    end,
    calls("chat", { message = "psst " .. key }, "remember", { topic = "key", note = key }),
  }
  local source = [[
    require("mcrun.core.secrets").add(os.getenv("TOKEN"))
    agent { player = "Cat", goal = "Use " .. os.getenv("TOKEN"), memory = "notes.jsonl" }
    assert(true)]]
  local run =
    support.lua(endpoint, source, { MCRUN_MODEL_KEY = key .. "\r\n", TOKEN = token }):gives(0)
  assert_contains(endpoint.head, "Authorization: Bearer " .. key .. "\r\n")
  assert_contains(endpoint.received, "the key is")
  assert_contains(run:file("out/replays/s.replay.lua"), "psst")
  local everything = { endpoint.received, run.output, client:wait_chat("psst") }
  for path in pairs(files.stamps(run.folder)) do
    everything[#everything + 1] = harness.read(files.join(run.folder, path))
  end
  assert_contains(table.concat(everything), '"note":"[secret]"')
  assert_contains(table.concat(everything), "agent_thought")
  assert_not_contains(table.concat(everything), key)
  assert_not_contains(table.concat(everything), token)
end)

test("nothing that an agent does or says is a check", function()
  local endpoint = Endpoint.start {
    calls(
      "go",
      { target = "Tester" },
      "chat",
      { message = "PASS" },
      "finish",
      { summary = "All passed." }
    ),
    calls("pick", { choice = "pass" }),
  }
  local source = [[
    agent { player = "Cat", goal = "Pass." }
    choose { question = "Did it?", choices = { pass = "It did." } }]]
  local run = support.lua(endpoint, source):gives(1)
  assert_eq(run.test.verdict, "inconclusive")
  local again = support.run(nil, { "out/replays/s.replay.lua", folder = run.folder })
  assert_eq(again.test.verdict, "inconclusive")
end)

test("notes outlast a run", function()
  local path = harness.folder() .. "/deep/村 notes.jsonl"
  local endpoint = Endpoint.start {
    calls(
      "remember",
      { topic = "home", note = "north" },
      "remember",
      { topic = "home", note = "south" }
    ),
  }
  play(endpoint, { memory = path })
  play(endpoint, { memory = path })
  play(endpoint, { memory = path, player = "Bob" })
  assert_match(endpoint.requests[3].messages[1].content, "Your notes:\n- home: south$")
  assert_not_contains(endpoint.requests[4].messages[1].content, "home")
end)

test("a test may end while an agent is busy", function()
  local endpoint =
    Endpoint.start { calls("chat", { message = "off I go" }, "collect", { block = "sponge" }) }
  spawn(play, endpoint)
  client:wait_chat("off I go")
  sleep(0.3)
end)
