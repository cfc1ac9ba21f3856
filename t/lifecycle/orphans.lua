-- Nothing outlives mcrun, however it ends.
local harness = require "../_harness"

local PROMISED_SECONDS = 2

-- Each of them ignores SIGTERM, and prints its id.
local FAMILY = [[
local STUBBORN = [=[sh -c 'trap "" TERM INT HUP; echo id $$; while :; do sleep 1; done']=]
local function start(script) print(spawn { "sh", "-c", script, ready = "id \\d+" }.ready) end
start("exec " .. STUBBORN)                  -- a child
test("holds", function()
  start(STUBBORN .. " & wait")              -- a grandchild
  start("(setsid " .. STUBBORN .. " &); cat") -- a daemon: in a session of its own, its parent gone
  print(io.popen(STUBBORN):read())
  os.execute(STUBBORN .. " > id &")
  print(wait_until(function() return io.popen("cat id 2>&-"):read() end))
  print("all up")
  if not params.finish then sleep(600) end
end)
]]

local function ids_of(run)
  run.process:expect("^all up$", { timeout = 100 })
  local ids = {}
  for id in run.process:output():gmatch("id (%d+)") do
    ids[#ids + 1] = tonumber(id)
  end
  return ids
end

local function assert_all_gone(ids)
  wait_until(function()
    for _, id in ipairs(ids) do
      assert(not harness.is_alive(id), "process " .. id .. " is alive")
    end
  end, { timeout = PROMISED_SECONDS })
end

for signal, code in pairs { INT = 130, TERM = 143, HUP = 129, KILL = 137 } do
  test("after SIG" .. signal, function()
    local bystander = spawn { "sleep", "600" }
    local run = harness.start { "s.lua", files = { ["s.lua"] = FAMILY } }
    local ids = ids_of(run)
    assert_eq(#ids, 5)
    for _, id in ipairs(ids) do
      assert(harness.is_alive(id))
    end
    run:signal(signal)
    assert_all_gone(ids)
    assert_eq(run:finish():gives(code).results.verdict, "error")
    assert(harness.is_alive(bystander.pid))
  end)
end

test("by the time a normal run has ended", function()
  local run = harness.start { "s.lua", "--set=finish=1", files = { ["s.lua"] = FAMILY } }
  local ids = ids_of(run)
  run:finish():gives(0)
  for _, id in ipairs(ids) do
    assert(not harness.is_alive(id))
  end
end)

for signal, code in pairs { INT = 130, KILL = 137 } do
  test("the game and its copy are gone after SIG" .. signal, function()
    local temporary = harness.folder()
    local contents = { ["s.lua"] = "server:status() print 'all up' sleep(600)" }
    local run = harness.start {
      "s.lua",
      "--instance=sandbox",
      files = contents,
      env = { TMPDIR = temporary },
    }
    ids_of(run)
    local server = wait_until(function()
      return re.match(run:file("out/timeline.jsonl"), [["pid":(\d+)]])
    end)
    assert_eq(#require("mcrun.core.files").list(temporary), 1)
    run:signal(signal)
    run:finish():gives(code)
    assert_all_gone { tonumber(server) }
    wait_until(function()
      assert_eq(require("mcrun.core.files").list(temporary), {})
    end)
  end)
end
