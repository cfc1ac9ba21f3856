-- Reaching a model: busy and broken servers, keys, TLS and proxies; its answers; and the memory.
local Endpoint = require "_endpoint"
local Memory = require "mcrun.agent.memory"
local completion = require "mcrun.agent.completion"
local harness = require "../_harness"
local retry_after = require("mcrun.agent.endpoint").retry_after

local YES = { content = '{"name": "pick", "arguments": {"choice": "yes"}}' }
local ASK =
  'assert_eq(choose { question = "Well?", choices = { yes = "It is." }, model = %s }, "yes")'

local function ask(env, model)
  return harness.run { "s.lua", files = { ["s.lua"] = ASK:format(model or "nil") }, env = env }
end

local function ask_of(answers, model)
  local endpoint = Endpoint.start(answers)
  return ask({ MCRUN_MODEL_URL = endpoint.url }, model), endpoint
end

test("a busy or broken server is asked again, and not before it says", function()
  local refused_at
  local run = ask_of {
    { status = 0 },
    { status = 200, body = '{"choices":[]}' },
    function()
      refused_at = now()
      return { status = 429, header = "retry-after: 1.5\r\n", body = '{"error":"slow down"}' }
    end,
    function()
      return now() - refused_at >= 1.5 and YES or { status = 400, body = "too soon" }
    end,
  }
  run:gives(
    0,
    "closed without a reply",
    "gave no chat completion",
    "slow down; asking again in 1.5 s"
  )
end)

test("Retry-After may be a date", function()
  local soon = os.date("!\nRetry-After: %a, %d %b %Y %H:%M:%S GMT\r\n", os.time() + 30)
  assert_near(retry_after(soon), 30, 5)
  assert_eq(retry_after("\nRetry-After: Wed, 21 Oct 2015 07:28:00 GMT"), 0)
  assert_eq(retry_after("\nRetry-After: later"), nil)
end)

test("what asking again cannot mend is an error that names the cause", function()
  local cases = {
    { 401, "Invalid API Key", "its key is read from MCRUN_MODEL_KEY" },
    { 402, "Insufficient Balance", "answered 402: Insufficient Balance" },
    { 404, "model 'x' not found", "check the model's name" },
    { 400, "gemma:2b does not support tools", "{ tools = false }" },
    { 500, "image input is not supported", "does the model have vision?" },
    { 400, "maximum context length is 9 tokens", "no room for even the first prompt" },
    { 429, "quota", "would take over 120 s", "Retry-After: 3600\r\n" },
  }
  for _, case in ipairs(cases) do
    local body = json.encode { error = { message = case[2] } }
    local run, endpoint = ask_of { { status = case[1], body = body, header = case[4] } }
    run:gives(3, case[3])
    assert_eq(#endpoint.requests, 1)
  end
  local page = { status = 200, body = "<html>" }
  ask_of({ page, page, page, page, YES }):gives(3, "gave no chat completion: <html>")
end)

test("bad settings are refused before anything is sent", function()
  local endpoint = Endpoint.start { YES }
  local with_password = endpoint.url:gsub("//", "//me:hunter2@")
  ask({ MCRUN_MODEL_URL = "" }):gives(3, "set MCRUN_MODEL_URL")
  assert_not_contains(
    ask({ MCRUN_MODEL_URL = with_password }):gives(1, "no user").output,
    "hunter2"
  )
  ask({ MCRUN_MODEL_URL = endpoint.url }, '{ key_env = "NO_SUCH_KEY" }'):gives(
    3,
    "NO_SUCH_KEY is not set"
  )
  ask({ MCRUN_MODEL_URL = endpoint.url, MCRUN_MODEL_KEY = "abc\r\nX-Evil: 1" }):gives(
    3,
    "no key has"
  )
  assert_eq(endpoint.requests, {})
end)

test("the usual key goes only to the usual server", function()
  local usual, other = Endpoint.start { YES }, Endpoint.start { { status = 401 }, YES }
  local env = { MCRUN_MODEL_URL = usual.url, MCRUN_MODEL_KEY = "sk-0f9e8d7c6b5a" }
  ask(env, ("{ url = %q }"):format(other.url)):gives(3, "its key needs a key_env")
  assert_not_contains(other.head, "sk-0f9e")
  ask(env, ("{ url = %q, key_env = 'MCRUN_MODEL_KEY' }"):format(other.url)):gives(0)
  assert_contains(other.head, "sk-0f9e")
end)

test("a remote model is reached through the proxy with TLS, and a local one never", function()
  local endpoint, folder = Endpoint.start { YES, YES }, harness.folder()
  local certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
    .. " -out cert.pem -subj /CN=model.test -addext subjectAltName=DNS:model.test"
  assert_eq(spawn({ "sh", "-c", certify, cwd = folder }):wait(), 0)
  local tunnel = spawn {
    "node",
    harness.ROOT .. "/t/models/tunnel.js",
    tostring(endpoint.port),
    cwd = folder,
    ready = [[127\.0\.0\.1:\d+]],
  }
  local function through_proxy(url, authority)
    local proxy = "http://" .. tunnel.ready
    return ask {
      MCRUN_MODEL_URL = url,
      MCRUN_MODEL_KEY = "sk-0f9e8d7c6b5a",
      SSL_CERT_FILE = authority or "",
      https_proxy = proxy,
      http_proxy = proxy,
      no_proxy = "",
      NO_PROXY = "",
    }
  end
  through_proxy(endpoint.url .. "/chat/completions"):gives(0)
  through_proxy("http://model.test/v1"):gives(3, "unencrypted; use https")
  assert_not_contains(tunnel:output(), "asked for")
  through_proxy("https://model.test/v1"):gives(3, "certificate")
  assert_eq(#endpoint.requests, 1)
  through_proxy("https://model.test/v1/", folder .. "/cert.pem"):gives(0)
  tunnel:expect("asked for model.test:443")
  assert_match(endpoint.head, "(?s)^POST /v1/chat/completions .*Host: model.test.*Bearer sk-0f9e")
end)

test("any JSON is a completion or none, and never an error", function()
  math.randomseed(harness.SEED)
  local function anything(depth)
    local choices = {
      json.null,
      true,
      7,
      -1e300,
      harness.awkward_text(),
      "{}",
      '{"name":"go"}',
      "}{",
      json.array(),
    }
    if depth > 0 and math.random(2) == 1 then
      local key = ({ 1, "function", "name", "arguments", "text", "id", "total_tokens" })[math.random(
        7
      )]
      return { [key] = anything(depth - 1) }
    end
    return choices[math.random(#choices)]
  end
  for _ = 1, harness.ROUNDS do
    local call =
      { id = anything(1), ["function"] = { name = anything(0), arguments = anything(2) } }
    local message =
      { content = anything(2), reasoning = anything(1), tool_calls = { anything(3), call } }
    message.tool_calls = math.random(3) == 1 and anything(3) or message.tool_calls
    local reply = completion.read(
      json.decode(json.encode { choices = { { message = message } }, usage = anything(2) })
    )
    assert(utf8.len(reply.thought) and (reply.tokens or 1) >= 1)
    for _, each in ipairs(reply.calls) do
      assert(utf8.len(each.name) and each.arguments)
    end
    assert_eq(completion.read { choices = anything(3) }, nil)
  end
end)

test("the memory survives a write that is cut short anywhere", function()
  local folder = harness.folder()
  Memory.new(folder .. "/whole", "Ann"):remember("first", 'é "one"')
  local line = harness.read(folder .. "/whole")
  for length = 1, #line - 1 do
    local path = harness.folder { m = "\u{FEFF}" .. line .. "\r" .. line:sub(1, length) } .. "/m"
    Memory.new(path, "Ann"):remember("second", "two")
    assert_eq(Memory.new(path, "Ann"):recall(), { 'first: é "one"', "second: two" })
  end
end)

test("writers in several processes lose no note", function()
  local path, runs = harness.folder() .. "/m", {}
  local source = [[
    local memory = require("mcrun.agent.memory").new(params.path, params.name)
    for index = 1, 40 do memory:remember("t" .. index, ("x"):rep(300)) sleep(0.001) end
    assert(true)]]
  for index = 1, 3 do
    runs[index] = harness.start {
      "s.lua",
      "--set=path=" .. path,
      "--set=name=P" .. index,
      files = { ["s.lua"] = source },
    }
  end
  for index, run in ipairs(runs) do
    run:finish():gives(0)
    assert_eq(#Memory.new(path, "P" .. index):recall(), 40)
  end
end)

test("a file that is no memory, or a newer one, is refused", function()
  local cases = {
    ['{"version":1,"topic":"t","note":"caf\xE9"}'] = "m:1 is not saved as UTF-8",
    ["print(1)"] = "m:1 is not a note",
    ['{"version":1,"players":{}}'] = "m:1 is not a note",
    ['\n{"version":2,"topic":"t"}'] = "m:2 is from a newer mcrun",
  }
  for content, message in pairs(cases) do
    local source = 'require("mcrun.agent.memory").new("m", "Ann"):recall()'
    harness.run({ "s.lua", files = { ["s.lua"] = source, m = content } }):gives(3, message)
  end
end)
