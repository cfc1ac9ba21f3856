-- Runs the real binary on files in a folder of their own, as a user would.
local files = require "mcrun.core.files"
local foreign = require "mcrun.host.foreign"
local host_files = require "mcrun.host.files"
local platform = require "mcrun.core.platform"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"

local harness = { BINARY = system.binary(), read = files.read, exists = files.kind }

harness.ROOT = files.real_path(files.folder_of(harness.BINARY) .. "/..")
harness.SEED = tonumber(os.getenv("MCRUN_SEED")) or 1
harness.IS_SOAK = os.getenv("MCRUN_SOAK") ~= nil
harness.ROUNDS = harness.IS_SOAK and 20000 or 500

---A test that costs too much for every run, and that `make soak` runs.
function harness.soak_test(...)
  if harness.IS_SOAK then
    test(...)
  end
end

---Names what a test needs and the tests under Windows lack. There it skips the rest of the test.
function harness.needs(_) end

---For a call with a short limit, which a busy machine may use up before the call sees the cause.
function harness.raises_in_the_end(call, words)
  wait_until(function()
    assert_raises(call, words)
  end, { timeout = 30 })
end

---Goes before a command, to put its errors in a file.
harness.ERRORS_APART = { "sh", "-c", 'exec "$@" 2>.stderr', "sh" }

local SANITIZER_EXIT = 99

---A folder that holds these files, and is removed when the test ends.
function harness.folder(contents)
  local folder = host_files.make_unique_folder(system.temporary_folder() .. "/mcrun test-")
  defer(function()
    files.remove_tree(folder)
  end)
  for name, content in pairs(contents or {}) do
    files.make_folders(files.folder_of(folder .. "/" .. name))
    files.write(folder .. "/" .. name, type(content) == "table" and json.encode(content) or content)
  end
  return folder
end

local Run = {}
Run.__index = Run

function Run:file(name)
  return files.read(self.folder .. "/" .. name)
end

---The events on its timeline: those of a kind, or all.
function Run:events(kind)
  local events = {}
  for line in self:file("out/timeline.jsonl"):gmatch("[^\n]+") do
    local event = json.decode(line)
    events[#events + 1] = (not kind or event.kind == kind) and event or nil
  end
  return events
end

---Waits for the end, and reads what the run left.
function Run:finish()
  self.code = self.process:wait()
  self.stdout, self.stderr = self.process:output(), self:file(".stderr")
  self.output = self.stdout .. self.stderr
  if self.code == SANITIZER_EXIT or self.output:find("internal error") then
    error(self.output)
  end
  local results = self:file("out/results.json")
  self.results = results and json.decode(results)
  self.test = self.results and self.results.tests[1]
  return self
end

---@return string[] verdicts of the tests, or of one test's steps
function harness.verdicts(list)
  local verdicts = {}
  for index, entry in ipairs(list) do
    verdicts[index] = entry.verdict
  end
  return verdicts
end

---Checks the exit code, and that each of the texts was printed.
function Run:gives(code, ...)
  assert_eq(self.code, code, self.output)
  for _, expected in ipairs { ... } do
    assert_contains(self.output, expected)
  end
  return self
end

function Run:signal(name)
  assert(os.execute(("kill -s %s %d"):format(name, self.process.pid)))
end

---Starts mcrun. The list holds its arguments; `files`, `folder`, `env` and `evidence` are optional.
function harness.start(options)
  local folder = options.folder or harness.folder(options.files)
  local command = tables.joined(harness.ERRORS_APART, { harness.BINARY })
  command[#command + 1] = options.evidence ~= false and "--evidence=out" or nil
  tables.append(command, options)
  command.cwd, command.env, command.name = folder, options.env, "mcrun"
  return setmetatable({ folder = folder, process = spawn(command) }, Run)
end

function harness.run(options)
  return harness.start(options):finish()
end

---Runs Lua source as the file s.lua.
function harness.lua(source, ...)
  return harness.run { files = { ["s.lua"] = source }, "s.lua", ... }
end

---Runs a scenario, a table or text, as the file s.json.
function harness.json(scenario, ...)
  return harness.run { files = { ["s.json"] = scenario }, "s.json", ... }
end

local StandIn = {}
StandIn.__index = StandIn

---Starts the stand-in for the mcdev_probe mod. `attach` is the option that attaches to it.
function harness.stand_in(side, token)
  harness.needs("Java")
  local jar = harness.ROOT .. "/build/t/mcdev-standin.jar"
  local java = require("mcrun.game.java").find(17)
  local process = spawn {
    java,
    "-XX:TieredStopAtLevel=1",
    "-Dmcdev.probe.token=" .. (token or "mcdev"),
    "-jar",
    jar,
    side,
    cwd = harness.folder(),
    ready = [[127\.0\.0\.1:\d+]],
  }
  local url = "http://" .. process.ready
  return setmetatable({ url = url, attach = ("--probe=%s=%s"):format(side, url) }, StandIn)
end

local scripted = 0

---A new route that gives these replies in turn. A reply is a body, or a table as the fixture takes.
function StandIn:route(...)
  scripted = scripted + 1
  local path, replies = ("/route%d/"):format(scripted), { ... }
  for index, reply in ipairs(replies) do
    replies[index] = type(reply) == "string" and { status = 200, body = reply } or reply
  end
  probe.post(self.url, "/fixture/script", { path = path, replies = replies })
  return path
end

function StandIn:hits(path)
  return probe.get(self.url, "/fixture/hits", { query = { path = path } }).data.count
end

function harness.is_alive(pid)
  return foreign.describe(pid) ~= nil
end

---Random text that is hard on quoting: markup, escapes, control characters and wide letters.
function harness.awkward_text()
  local pieces = {
    '"',
    "'",
    "\\",
    "\n",
    "\r",
    "]]",
    "]=]",
    "--",
    "%",
    "%s",
    "%2B",
    "+",
    "&",
    "=",
    "#",
    "?",
    " ",
  }
  for _, piece in ipairs {
    "a",
    "7",
    "{",
    "}",
    "<",
    ">",
    "`",
    "|",
    "\t",
    "\1",
    "\127",
    "é",
    "门",
    "😀",
    "\u{2028}",
  } do
    pieces[#pieces + 1] = piece
  end
  local parts = {}
  for index = 1, math.random(1, 12) do
    parts[index] = pieces[math.random(#pieces)]
  end
  return table.concat(parts)
end

if platform.is_windows then
  require(harness.ROOT .. "/t/windows/_harness")(harness, Run)
end

return harness
