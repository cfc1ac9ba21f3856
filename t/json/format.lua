-- MCModsDevBridge's format, its comparison rules, and our additions.
local harness = require "../_harness"
local steps = require "_steps"

local get, post = steps.get, steps.post
local stand_in, player

before_all(function()
  stand_in, player = harness.stand_in("server"), harness.stand_in("client")
end)

local BODY =
  [[{"ok":true,"data":{"yes":true,"n":20.0,"small":1.0E-5,"big":1.0E15,"seed":9007199254740993,
  "name":"Émile😀","when":"2027-01-02T03:04:05Z","words":["a","b"],"one":["x"],"none":[],"nil":null,
  "pos":{"x":1.5,"y":2},"mods":[{"id":"m1"},{"id":"m2"}]}}]]

-- A check, and what it must come to: true, or a part of the reason.
local CASES = {
  { '"status": "200"', true },
  { '"status": 201, "statusIn": 200', "status expected 201 got 200" },
  { '"statusIn": [404, 200]', true },
  { '"statusIn": 404', "status expected 404 got 200" },
  { '"text": ["Émile", "\\"yes\\":true"]', true },
  { '"text": "émile"', "text is missing 'émile'" },
  { '"json": {"DATA.Yes": "true", "ok": true, "data.name": "éMILE😀"}', true },
  { '"json": {"data.yes": false}', "json.data.yes expected 'False' got 'True'" },
  { '"contains": {"data.yes": "true"}', "does not contain 'true' (got 'True')" },
  { '"json": {"data.n": 20.0, "data.small": "1E-05", "data.big": "1E+15"}', true },
  { '"json": {"data.n": "20.0"}', "expected '20.0' got '20'" },
  { '"json": {"data.seed": 9007199254740992}', "got '9007199254740993'" },
  { '"json": {"data.when": "01/02/2027 03:04:05"}', true },
  { '"json": {"data.words": "a b", "data.one": "x", "data.pos": "@{x=1.5; y=2}"}', true },
  { '"json": {"data.words.Count": 2, "data.name.length": 7, "data.none.Count": 0}', true },
  { '"json": {"data.x": "<missing>", "data.nil": "<missing>", "data.none": "<missing>"}', true },
  { '"json": {"data.yes": "<missing>"}', "expected '<missing>'" },
  { '"json": {"data.x": null}', "expected '' got '<missing>'" },
  { '"json": {"data.mods.id": "m1"}', "got '<missing>'" },
  { '"json": {"data.mods": [{"id": "M1"}, {"id": "m2"}]}', true },
  { '"json": {"data.mods": [{"id": "m1"}, {"id": "m3"}]}', "json.data.mods expected" },
  { '"json": {"data.pos": {"x": 1.5}}', "json.data.pos expected" },
  { '"json": {"data.mods.1.id": "m2", "data.mods[0].id": "m1", "data.words[-1]": "b"}', true },
  { '"contains": {"data.mods": "m2", "data.words": "a b"}', true },
  {
    '"contains": {"data.mods": {"id": "m2"}}, "notContains": {"data.pos": {"x": 2}}, "text": []',
    true,
  },
  { '"contains": {"data.mods": [{"id": "x"}, {"id": "y"}]}', "does not contain" },
  { '"notContains": {"data.mods": {"id": "m1"}}', "must not contain" },
  { '"contains": {"data.x": ""}', "json.data.x is missing" },
  {
    '"equals": {"data.n": 20, "data.pos": {"y": 2, "x": 1.5}, "data.none": [], "data.nil": null}',
    true,
  },
  { '"equals": {"data.n": "20"}', 'expected "20", got 20.0' },
  { '"equals": {"data.none": {}}', "is not as expected" },
  { '"equals": {"data.x": null}', "got <missing>" },
  { '"matches": {"data.name": "^É", "data.seed": "993$"}', true },
  { '"matches": {"data.x": ".*"}', "got <missing>" },
  { '"near": {"data.pos.x": [1, 0.5], "data.n": {"value": 20.1, "tolerance": 0.2}}', true },
  { '"gt": {"data.n": 19.9}, "lt": {"data.n": 21}', true },
  { '"gt": {"data.n": 20}', "more than 20" },
  { '"lt": {"data.n": 20}', "less than 20" },
  { '"lt": {"data.name": 20}', "less than 20" },
  { '"json": {"ok": false}, "textNot": "yes", "text": "zzz"', "text is missing 'zzz'" },
  { '"json": {"data.z": 1, "data.a": 1}', "json.data.z" },
}

test("comparisons; every step runs whatever came before", function()
  local path, list = stand_in:route(BODY), {}
  for index, case in ipairs(CASES) do
    list[index] = ('{"target": "server", "method": "GET", "path": "%s", "expect": {%s}}'):format(
      path,
      case[1]
    )
  end
  local run = steps.run_both('{"steps": [' .. table.concat(list, ",") .. "]}", stand_in.attach)
  for index, case in ipairs(CASES) do
    local result = run.test.steps[index]
    assert_eq(
      result.verdict,
      case[2] == true and "pass" or "fail",
      case[1] .. ": " .. tostring(result.reason)
    )
    if case[2] ~= true then
      assert_contains(result.reason, case[2])
    end
  end
end)

test("a field check fails on a body that is not JSON", function()
  local step =
    get(stand_in:route("<html>"), { id = "page", expect = { json = { a = "<missing>" } } })
  harness
    .json({ steps = { get("/status"), step } }, stand_in.attach)
    :gives(1, "s.json: step 2 (page): body is not JSON")
end)

test("a step is a POST to the client unless it says otherwise, with keys in any case", function()
  local scenario = [[{ "Steps": [
    { "PATH": "/fixture/echo", "Body": { "z": 100.0, "a": [null, {}] }, "note": "n", "_why": 1, "retry": null,
      "Expect": { "equals": { "data.method": "POST", "data.body": "{\"z\":100.0,\"a\":[null,{}]}" } } },
    { "path": "/fixture/echo", "body": "raw {", "expect": { "equals": { "data.body": "raw {" } } },
    { "path": "/status", "target": "SERVER", "method": "get", "expect": { "json": { "data.side": "server" } } },
    { "path": "/status", "expect": { "json": { "data.side": "client" } } } ] }]]
  steps.run_both(scenario, stand_in.attach, player.attach):gives(0)
end)

test("retry resends until the first pass, and no more often than it says", function()
  local expect = { json = { n = 3 } }
  local soon =
    stand_in:route('{"n":1}', { status = 200, body = "cut short", cut = true }, '{"n":3}')
  local never = stand_in:route('{"n":1}')
  local list = {
    get(soon, { retry = { times = 9, intervalMs = 1 }, expect = expect }),
    get(never, { retry = { times = 4 }, expect = expect }),
  }
  local run = harness.json({ steps = list }, stand_in.attach)
  assert_eq({ stand_in:hits(soon), stand_in:hits(never) }, { 3, 4 })
  assert_contains(run.test.steps[1], { verdict = "pass", attempts = 3, status = 200 })
  assert_contains(run.test.steps[2], { verdict = "fail", attempts = 4, body = '{"n":1}' })
end)

test("timeoutMs waits until it holds, and waitMs comes first", function()
  local expect = { json = { n = 2 } }
  local list = {
    get(
      stand_in:route('{"n":1}', '{"n":2}'),
      { waitMs = 50, timeoutMs = 60000, holdMs = 10, expect = expect }
    ),
    get(stand_in:route('{"n":1}'), { timeoutMs = 50, expect = expect }),
  }
  local run = harness.json({ steps = list }, stand_in.attach):gives(1, "timed out after 50 ms")
  assert_eq(harness.verdicts(run.test.steps), { "pass", "fail" })
  assert(run.test.steps[1].duration_ms >= 60)
end)

test("a first step's waitMs begins when the game is up", function()
  local run = harness.json(
    { steps = { get("/status", { waitMs = 1 }) } },
    "--instance=sandbox",
    "--side=server"
  )
  assert_match(run:gives(0):file("out/timeline.jsonl"), [[(?s)"ready".*"step_start"]])
end)

test("saved values and params are filled in, each escaped for its place", function()
  local source = stand_in:route(json.encode { id = 7, text = 'a"b &+{{id}}' })
  local echoed = { ["data.query.q"] = "{{text}}", ["data.body"] = [[{"list":[7,"#7","on"]}]] }
  local list = {
    get(source, { save = { id = "id", text = "text" } }),
    post(
      "/fixture/echo?q={{text}}",
      { list = { "{{id}}", "#{{id}}", "{{params.mode}}" } },
      { expect = { equals = echoed } }
    ),
    get(source, {
      expect = {
        equals = { id = "{{id}}" },
        matches = { text = "^{{text}}$" },
        near = { id = { "{{id}}", 0 } },
      },
    }),
    get(source, { save = { gone = "nothing" } }),
    get("/status?{{gone}}"),
  }
  local run = steps
    .run_both({ steps = list }, stand_in.attach, "--set=mode=on")
    :gives(1, "{{gone}} is not set")
  assert_eq(
    harness.verdicts(run.test.steps),
    { "pass", "pass", "pass", "fail", "fail" },
    run.output
  )
end)

test("a failed setup skips the steps, and cleanup always runs", function()
  local scenario = {
    setup = { get("/nowhere") },
    steps = { get("/status") },
    cleanup = { get("/nowhere"), get("/mods") },
  }
  local run = steps.run_both(scenario, stand_in.attach):gives(1, "setup step 1", "cleanup step 1")
  assert_eq(harness.verdicts(run.test.steps), { "fail", "fail", "pass" })
end)

test("a step can take a screenshot", function()
  local run = harness.json(
    { steps = { { path = "/status", screenshot = "a" }, { screenshot = "a" } } },
    player.attach
  )
  assert_contains(run:gives(0).results.files, { "screenshots/a.png", "screenshots/a-2.png" })
end)

test("strings from the file stay data in the Lua", function()
  math.randomseed(harness.SEED)
  local list = {}
  for index = 1, 100 do
    local content = harness.awkward_text() .. '") os.exit() --'
    local keys = { id = content, note = content, expect = { equals = { ["data.body"] = content } } }
    list[index] = post("/fixture/echo", content, keys)
  end
  local run = steps.run_both({ name = "]] error() --\n", steps = list }, stand_in.attach):gives(0)
  assert_eq(run.test.steps[100].id, list[100].id)
end)

test("mistakes are refused before anything runs", function()
  for reason, step in pairs {
    ["'path' is missing"] = {},
    ["did you mean '/status'?"] = { path = "status" },
    ["did you mean 'GET'?"] = { path = "/", method = "GTE" },
    ["waitMs: expected a number"] = { path = "/", waitMs = "soon" },
    ["keep one"] = { path = "/", retry = {}, timeoutMs = 1 },
    ["'since' works on"] = { path = "/status", since = "a" },
    ["names no earlier step"] = { path = "/log/tail", since = "a" },
    ["bad pattern"] = { path = "/", expect = { matches = { a = "(" } } },
    ["[value, tolerance]"] = { path = "/", expect = { near = { a = 1 } } },
    ["an empty text"] = { path = "/", expect = { text = "" } },
    ["'statusIn' is empty"] = { path = "/", expect = { statusIn = json.array() } },
    ["are the same key"] = { path = "/", expect = {}, Expect = {} },
    ["unknown variable {{later}}"] = { path = "/{{later}}", save = { later = "a" } },
  } do
    harness.json({ steps = { step } }):gives(2, "s.json: step 1", reason)
  end
end)

test("files as people save them", function()
  local clean = '{\n  "name": "门",\n  "steps": [{ "path": "/status" }]\n}\n'
  local function compiled(text)
    return harness.run { "compile", "场景 1.JSON", files = { ["场景 1.JSON"] = text } }
  end
  local expected = compiled(clean):gives(0).stdout
  for _, text in ipairs {
    "\u{FEFF}" .. clean,
    (clean:gsub("\n", "\r\n")),
    "// about\n" .. clean:gsub("}]", "},], /* more */") .. "// end",
    (clean:gsub('"', "'")),
    (clean:gsub('"(%a+)":', "%1:")),
  } do
    assert_eq(compiled(text).stdout, expected, text)
  end
  compiled("\xFF\xFE" .. clean:gsub(".", "%0\0")):gives(2, "UTF-16")
  compiled((clean:gsub("门", "\xC3\xC5"))):gives(2, ":2:12: this is not UTF-8")
  compiled((clean:gsub(",", ""))):gives(2, ":3:3: not valid JSON")
  compiled(clean .. "{}"):gives(2, "after the value")
  compiled(""):gives(2, "is empty")
end)

test("the JSON Schema knows the same keys as the compiler", function()
  local scenario, sorted_keys =
    require "mcrun.compile.scenario", require("mcrun.core.text").sorted_keys
  local definitions =
    json.decode(harness.read(harness.ROOT .. "/docs/scenario.schema.json"))["$defs"]
  assert_eq(sorted_keys(definitions.step.properties), sorted_keys(scenario.STEP_RULES))
  assert_eq(sorted_keys(definitions.expect.properties), sorted_keys(scenario.EXPECT_RULES))
end)
