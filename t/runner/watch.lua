local files = require "mcrun.core.files"
local harness = require "../_harness"

local PATIENCE = { timeout = 120 }
local IDLE = "Watching for changes"
---Several looks at the files.
local QUIET_SECONDS = 0.5

local Watcher = {}
Watcher.__index = Watcher

local function watch(folder, ...)
  local run =
    harness.start { folder = folder, env = { MCRUN_CACHE = folder .. "/.cache" }, "--watch", ... }
  return setmetatable({ run = run, folder = folder, seen = 0 }, Watcher)
end

---Waits until it is idle, and gives what it has printed since the last time.
function Watcher:settle()
  self.run.process:expect(IDLE, PATIENCE)
  local output = self.run.process:output()
  local news = output:sub(self.seen + 1)
  self.seen = #output
  return news
end

---Saves as careful editors do: under another name, which then replaces the file.
function Watcher:save(name, content)
  local path = self.folder .. "/" .. name
  files.write(path .. "~", content)
  assert(os.rename(path .. "~", path))
  return self:settle()
end

function Watcher:stays_idle()
  assert_never(function()
    return self.run.process:output():find("changed", self.seen + 1)
  end, QUIET_SECONDS)
end

local function count(output, words)
  return select(2, output:gsub(words, ""))
end

local function sandbox_with(fields)
  local sandbox = require("mcrun.game.instance").choose(".", "sandbox")
  fields.dir, fields.args, fields.loader = sandbox.dir, sandbox.args, sandbox.loader
  fields.javaVersion, fields.side = sandbox.javaVersion, "server"
  return fields
end

local function pid_of_server(folder)
  local run = harness.run {
    folder = folder,
    env = { MCRUN_CACHE = folder .. "/.cache" },
    "ps",
    "--format=json",
  }
  return tonumber(run.stdout:match('"pid": (%d+)'))
end

test("a save reruns the files that it bears on, and a mistake does not end the watch", function()
  local watcher = watch(
    harness.folder {
      ["s/a.lua"] = "assert_eq(require '_helper', 1)",
      ["s/b.lua"] = "assert(true)",
      ["s/_helper.lua"] = "return 1",
    },
    "s"
  )
  assert_contains(watcher:settle(), "2 passed, 0 failed")
  assert_match(
    watcher:save("s/_helper.lua", "return 2"),
    "(?s)s/_helper.lua changed.*0 passed, 1 failed"
  )
  assert_contains(watcher:save("s/b.lua", "assert("), "s/b.lua:1:")
  assert_eq(json.decode(watcher.run:file("out/results.json")).verdict, "not_run")
  assert_match(watcher:save("s/b.lua", "assert(1)"), "(?s)PASS b.*1 passed, 0 failed")
  assert_contains(watcher:save("s/new 门.lua", "assert(1)"), "PASS new 门")
  assert_contains(watcher:save("mcrun.json", "{"), "mcrun.json")
  assert_contains(watcher:save("mcrun.json", "{}"), "2 passed, 1 failed")
  files.write(watcher.folder .. "/s/.a.lua.swp", "")
  os.remove(watcher.folder .. "/s/b.lua")
  watcher:stays_idle()
  watcher.run:signal("INT")
  watcher.run:finish():gives(130)
end)

test("a save during a run is not lost", function()
  local slow = "print('begun') wait_until(function() return io.open('.go') end, { timeout = 60 })"
  local watcher = watch(harness.folder { ["s.lua"] = slow }, "s.lua")
  watcher.run.process:expect("begun")
  files.write(watcher.folder .. "/s.lua", "print('second') assert(true)")
  files.write(watcher.folder .. "/.go", "")
  assert_contains(watcher:settle(), "second")
end)

test("a run that writes its own helper does not go on for ever", function()
  local rewrite = "require '_h' local h <close> = io.open('_h.lua', 'a') assert(h:write(' '))"
  local watcher = watch(harness.folder { ["s.lua"] = rewrite, ["_h.lua"] = "" }, "s.lua")
  assert_contains(watcher:settle(), "_h.lua changed during run after run")
  watcher:stays_idle()
end)

test("nor does a build that writes among the sources", function()
  local build = 'echo >> builds.txt; touch "stamp-$$"; exit 1'
  local folder = harness.folder {
    ["instances/game.json"] = sandbox_with { build = build },
    ["builds.txt"] = "",
    ["s.lua"] = "server:status()",
  }
  local watcher = watch(folder, "s.lua")
  watcher:settle()
  watcher:stays_idle()
  assert_eq(watcher.run:file("builds.txt"), "\n\n")
end)

harness.soak_test(
  "the game stays warm, is rebuilt and restarted for a source, and ends with the watch",
  function()
    local build = [[
    grep -q broken src/pack.txt && exit 1
    mkdir -p build; cp src/pack.txt build/config.txt
  ]]
    local folder = harness.folder {
      ["instances/game.json"] = sandbox_with {
        build = build,
        files = { ["config.txt"] = "build/config.txt" },
      },
      ["src/pack.txt"] = "one",
      ["s/a.lua"] = "assert(server:status())",
    }
    local watcher = watch(folder, "s")
    local output = watcher:settle()
    assert_eq({ count(output, "build ready"), count(output, "1 passed") }, { 1, 1 }, output)
    local first = assert(pid_of_server(folder))

    assert_contains(watcher:save("src/pack.txt", "broken"), "'build' command exited with code 1")
    assert_contains(watcher:save("s/a.lua", "assert(server:status(), 1)"), "'build' command exited")
    output = watcher:save("src/pack.txt", "two")
    assert_match(output, "(?s)restarting the warm game: \\S.*config.txt has changed.*1 passed")
    assert_eq(count(output, "1 passed"), 1, output)
    assert(not harness.is_alive(first))
    watcher:stays_idle()

    local second = pid_of_server(folder)
    output = watcher:save("s/a.lua", "assert(server:status(), 2)")
    assert_eq({ count(output, "build ready"), count(output, "the game is warm") }, { 0, 1 }, output)
    assert_eq(pid_of_server(folder), second)
    watcher.run:signal("KILL")
    wait_until(function()
      return not harness.is_alive(second)
    end)
  end
)

test("Ctrl-C ends the game that it warmed, but not one from 'up'", function()
  if not harness.IS_SOAK then
    skip("it starts two more games")
  end
  local folder = harness.folder {
    ["instances/game.json"] = sandbox_with {},
    ["s.lua"] = "assert(server:status())",
  }
  local function watch_once()
    local watcher = watch(folder, "s.lua")
    assert_contains(watcher:settle(), "1 passed")
    local pid = pid_of_server(folder)
    watcher.run:signal("INT")
    watcher.run:finish():gives(130)
    return pid
  end
  assert(not harness.is_alive(watch_once()))
  harness.run({ folder = folder, env = { MCRUN_CACHE = folder .. "/.cache" }, "up" }):gives(0)
  local kept = pid_of_server(folder)
  assert_eq(watch_once(), kept)
  assert(harness.is_alive(kept))
end)

test("what cannot be watched is refused", function()
  for reason, option in pairs {
    ["cannot go with --pause-on-fail"] = "--pause-on-fail",
    ["would replace the baselines"] = "--update-screenshots",
    ["cannot go with --shard"] = "--shard=1/2",
    ["no one result"] = "--format=json",
    ["standard input"] = "-",
    ["there is no z.lua"] = "z.lua",
  } do
    harness.lua("assert(true)", "--watch", option):gives(2, reason)
  end
end)
