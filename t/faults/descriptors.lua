-- No file descriptors left.
local harness = require "../_harness"
local socket = require "mcrun.core.socket"
local support = require "_support"

local gives, shell = support.gives, support.shell

local USE_ALL = [[
held = {}
for file in function() return io.open("s.lua") end do held[#held + 1] = file end
]]

local function run_limited(limit, source)
  local script = ("ulimit -n %d; mcrun s.lua --evidence out"):format(limit)
  return shell(script, { ["s.lua"] = source })
end

test("too few to start with are refused, at any number", function()
  for limit = 4, 30, harness.IS_SOAK and 1 or 3 do
    local run = run_limited(limit, support.CHILD .. "assert(true)")
    if run.code ~= 0 then
      gives(run, 3, "(?i)too many open files", "ulimit -n")
    end
  end
end)

test("a soft limit is raised", function()
  local source = "held = {} for index = 1, 200 do held[index] = assert(io.open 's.lua') end"
  gives(shell("ulimit -Sn 64; mcrun s.lua --evidence out", { ["s.lua"] = source }), 0)
end)

test("a script that holds them all still gets its reports", function()
  local run = run_limited(64, USE_ALL .. "assert(true)")
  gives(run, 0)
  assert_eq(support.verdict(run), "pass")
end)

for what, line in pairs {
  spawn = 'spawn { "true" }',
  ["os.execute"] = 'os.execute "true"',
  ["a request"] = 'probe.get("http://127.0.0.1:PORT", "/status")',
  ["a bot"] = 'bot { address = "127.0.0.1:PORT" }',
  RCON = 'rcon { address = "127.0.0.1:PORT", password = "sesame" }',
} do
  test(what .. " without one is the machine's fault, and the reports are written", function()
    local listener <close> = socket.listen(function() end)
    local run = run_limited(64, support.CHILD .. USE_ALL .. line:gsub("PORT", listener.port))
    gives(run, 3, "s.lua:4: .*too many open files")
    assert_eq(support.verdict(run), "error")
    assert_not_contains(run.output, "evidence was lost")
  end)
end
