-- The readers of what models, their servers and MCP clients send, and of an agent's notes.
local Memory = require "mcrun.agent.memory"
local Protocol = require "mcrun.mcp.protocol"
local completion = require "mcrun.agent.completion"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local mutate = require "_mutate"
local retry_after = require("mcrun.agent.endpoint").retry_after

local INTERNAL_ERROR = -32603
local META = {
  ["io.modelcontextprotocol/protocolVersion"] = "2026-07-28",
  ["io.modelcontextprotocol/clientCapabilities"] = { roots = {} },
  progressToken = "p",
}

local function message(id, method, params)
  return { jsonrpc = "2.0", id = id, method = method, params = params }
end

local SERVICE = {
  instructions = "",
  tools = {},
  call = function(name)
    return name == "lua" and { isError = false } or nil
  end,
}

mutate.test("MCP's messages", {
  good = {
    message(1, "initialize", { protocolVersion = "2025-06-18", capabilities = {} }),
    message("a", "tools/call", { name = "lua", arguments = { code = "1" }, _meta = META }),
    message(2, "tools/list", { _meta = META }),
    message(nil, "notifications/cancelled", { requestId = 2 }),
    { message(3, "ping", {}), message(4, "server/discover", { _meta = META }) },
  },
  damage = mutate.json,
}, function(line, is_good)
  local answers = {}
  local protocol = Protocol.new(SERVICE, function(sent)
    answers[#answers + 1] = not sent.method and sent or nil
  end)
  protocol:receive(json.encode(message(0, "initialize", { protocolVersion = "2025-03-26" })))
  protocol:receive(line)
  -- A batch is answered one turn after its parts.
  sleep(0)
  protocol:receive(json.encode(message("last", "ping")))
  assert_eq(table.remove(answers).id, "last")
  assert(#answers <= 2 and (not is_good or answers[2] or line:find("cancelled")))
  local sent = answers[2] or {}
  for _, answer in ipairs(sent.jsonrpc and { sent } or sent) do
    assert(utf8.len(json.encode(answer)))
    assert(answer.result or not is_good and answer.error.code ~= INTERNAL_ERROR)
  end
end)

local function answer_with(said)
  return { choices = { { message = said } }, usage = { total_tokens = 12 } }
end

mutate.test("chat completions", {
  good = {
    answer_with {
      content = { { type = "text", text = "Off I go." } },
      reasoning_content = "Hm.",
      tool_calls = { { id = "c", ["function"] = { name = "go", arguments = '{"to":[1,2,3]}' } } },
    },
    answer_with {
      content = '<think>Hm.</think>```json\n{"thought":"t","tool":"go","args":{"to":[1,2,3]}}```',
    },
  },
  damage = mutate.json,
}, function(body, is_good)
  local reply = completion.read((require("mcrun.core.json").parse(body)))
  if is_good then
    assert_eq(reply.calls[1].arguments, { to = { 1, 2, 3 } })
  elseif reply then
    assert(utf8.len(reply.content .. reply.thought) and (reply.tokens or 1) >= 1)
    for _, call in ipairs(reply.calls) do
      assert(utf8.len(call.name .. (call.id or "")) and call.arguments)
    end
  end
end)

mutate.test("Retry-After", {
  good = {
    "HTTP/1.1 429\r\nRetry-After: 12\r\n",
    "HTTP/1.1 503\r\nretry-after: Wed, 21 Oct 2099 07:28:00 GMT\r\n",
  },
}, function(head)
  assert((retry_after(head) or 0) >= 0)
end)

local NOTE = '{"version":1,"player":"Ann","topic":"home","note":"At 1, 2, 3"}'
local path = harness.folder() .. "/memory"

mutate.test("an agent's notes", {
  good = { NOTE .. "\n" .. NOTE:gsub("home", "mine") },
  damage = function(good)
    return math.random(2) == 1 and mutate.bytes(good) or mutate.json(json.decode(NOTE))
  end,
  rounds = harness.ROUNDS // 5,
  refuses = true,
}, function(source)
  files.write(path, source)
  local memory = Memory.new(path, "Ann")
  memory:recall()
  -- Whatever is accepted takes a further note, and loses nothing for it.
  memory:remember("latest", "kept")
  local notes = memory:recall()
  assert_eq(notes[#notes], "latest: kept")
  assert_eq(files.read(path):sub(1, #source), source)
  assert(utf8.len(table.concat(notes)))
end)
