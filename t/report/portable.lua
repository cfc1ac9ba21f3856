-- report --portable, and a person's verdict on the pictures.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local portable = require "mcrun.report.portable"

local SCENARIO = [[
  local image = require "mcrun.core.image"
  require("mcrun.core.artifacts").screenshot("/home/ann lee/view", image.encode(image.new(4, 4)), "client")
  log("saved in /home/ann lee/game/latest.log with token=abc123, at home in /home/ann lee")
  spawn({ "sh", "-c", "pwd", name = "tool" }):wait()
  assert(true)
]]

local function report(run, ...)
  local env = { HOME = "/home/ann lee" }
  return harness.run { folder = run.folder, env = env, evidence = false, "report", "out", ... }
end

test("a portable copy has the pictures, and no local path", function()
  local folder = harness.folder { ["s.lua"] = SCENARIO }
  local run = harness.run({ folder = folder, folder .. "/s.lua" }):gives(0)
  assert_contains(run:file("out/logs/tool.log"), files.name_of(folder))
  report(run, "--portable"):gives(0, "out-portable")
  for _, name in ipairs {
    "timeline.jsonl",
    "results.json",
    "summary.md",
    "junit.xml",
    "logs/tool.log",
  } do
    for _, private in ipairs { "mcrun test", " lee", "abc123" } do
      assert_not_contains(run:file("out-portable/" .. name), private)
    end
  end
  assert_eq(json.decode(run:file("out-portable/results.json")).verdict, "pass")
  assert_eq(run:file("out-portable/screenshots/view.png"), run:file("out/screenshots/view.png"))
  assert_eq(spawn({ "sha256sum", "-c", "SHA256SUMS", cwd = folder .. "/out-portable" }):wait(), 0)
  report(run, "--portable"):gives(2, "exists already")
end)

test("pictures are approved only by a person, and only as the run took them", function()
  local run = harness.lua(SCENARIO):gives(0)
  assert_eq(run.results.aspects, {
    deterministic = { status = "pass", count = 1 },
    client = { status = "not_run", count = 0 },
    visual = { status = "not_reviewed", count = 1 },
  })
  report(run, "--visual=pass"):gives(2, "--reviewer")
  local reviewed = report(run, "--visual=fail", "--reviewer=A | B"):gives(0).results
  assert_contains(
    reviewed,
    { verdict = "pass", aspects = { visual = { status = "fail", reviewer = "A | B" } } }
  )
  assert_contains(run:file("out/summary.md"), "fail, by A \\| B")
  files.write(run.folder .. "/out/screenshots/view.png", "another")
  report(run, "--visual=pass", "--reviewer=A"):gives(2, "not the picture that the run took")
  report(run, "--portable"):gives(2, "not the picture that the run took")
  os.remove(run.folder .. "/out/screenshots/view.png")
  report(run, "--portable"):gives(2, "is missing")
  assert(not harness.exists(run.folder .. "/out-portable"))
end)

test("what is a local path, and what is not", function()
  local clean = portable.new_cleaner()
  for written, cleaned in pairs {
    [ [[at C:\Users\Ann Lee\mods\a.jar:12]] ] = "at <local>/a.jar:12",
    [ [[{"world_path":"C:\\Users\\ann\\saves\\lab"}]] ] = '{"world_path":"<local>"}',
    [ [[\\nas\ann\a.jar]] ] = "<local>/a.jar",
    ["file:///home/ann/a.jar, file:/C:/ann/b.jar"] = "file://<local>/a.jar, file:/<local>/b.jar",
    ["~ann/mods/a.jar, ~/ann"] = "<local>/a.jar, <local>",
    ["in /Users/ann.lee"] = "in <local>",
    [ [["\/home\/ann\/a.log"]] ] = '"<local>/a.log"',
    ["\27[32m/opt/ann/a.jar\27[0m \27[mD:\\ann"] = "\27[32m<local>/a.jar\27[0m \27[m<local>",
    ["<a>/opt/ann</a> a->/opt/ann, wait.../opt/ann, cc -L/opt/ann"] = "<a><local></a> a-><local>, wait...<local>, cc -L<local>",
    ["../../home/ann/a.lua:3"] = "../..<local>/a.lua:3",
    ["a=%2Fopt%2Fann%2Fa.jar, C%3A%5Cann, %2fhome%2fann.lee"] = "a=<local>/a.jar, <local>, <local>",
    [ [[\u002fopt\u002fann, /builds/ann/a.jar]] ] = "<local>, <local>/a.jar",
    ["--rcon-password x1 api_key=x2 https://a:x3@host/"] = "--rcon-password <hidden> api_key=<hidden> https://a:<hidden>@host/",
    [ [[{'token': 'x 1', "secret":"x 2"} Authorization: Basic x3]] ] = [[{'token': '<hidden>', "secret":"<hidden>"} Authorization: Basic <hidden>]],
    ['{"password": "x1"} Authorization: Bearer x2'] = '{"password": "<hidden>"} Authorization: Bearer <hidden>',
  } do
    assert_eq(clean(written), cleaned)
  end
  local kept =
    "GET /player/inventory /run/dump, /home set, tp ~ ~1 ~, http://127.0.0.1:1/usr/a minecraft:a/b"
  assert_eq(clean(kept), kept)
  math.randomseed(harness.SEED)
  for _ = 1, harness.ROUNDS do
    local root = ({ " /home/", " C:\\", " D:/" })[math.random(3)]
    assert_not_contains(
      clean(harness.awkward_text() .. root .. "my name/a" .. harness.awkward_text()),
      "name"
    )
  end
end)
