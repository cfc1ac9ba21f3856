-- mcrun.exe, unpacked from its zip and run by Wine, against servers on this system.
local Attempt = require "mcrun.test.attempt"
local bots = require "../../bot/_support"
local files = require "mcrun.core.files"
local harness = require "../../_harness"
local sides = require "mcrun.api.sides"
local version = require "mcrun.version"

local NAME = ("mcrun-%s-windows-x86_64"):format(version)
local home

before_all(function()
  local folder = harness.folder() .. "/程序 files"
  local zip = ("%s/build/package/%s.zip"):format(harness.ROOT, NAME)
  assert_eq(spawn({ "unzip", "-q", zip, "-d", folder }):wait(), 0)
  home = folder .. "/" .. NAME
end)

local function start(options)
  local command = { "wine64", home .. "/mcrun.exe", "--evidence=out", table.unpack(options) }
  command.cwd, command.env = harness.folder(options.files), options.env
  return spawn(command), command.cwd
end

local function run(code, options)
  local process, folder = start(options)
  assert_eq(process:wait(), code, process:output())
  return process:output(), folder
end

test("the zip holds the jars and the licences, and the program needs only Windows", function()
  for _, name in ipairs { "share/mcrun-probe.jar", "share/sandbox/sandbox.jar", "licences/curl.txt" } do
    assert_eq(files.kind(home .. "/" .. name), "file", name)
  end
  local listing = spawn { "x86_64-w64-mingw32-objdump", "--private-headers", home .. "/mcrun.exe" }
  assert_eq(listing:wait(), 0)
  for library in listing:output():gmatch("DLL Name: (%S+)") do
    local system =
      "advapi32|bcrypt|crypt32|iphlpapi|kernel32|msvcrt|ntdll|shell32|user32|userenv|winmm|ws2_32"
    assert_match(library:lower(), ("^(%s)\\.dll$"):format(system))
  end
  assert_contains(run(0, { "instance", "list" }), "sandbox")
end)

local function on_sandbox(code, scenario)
  server:status()
  client:quit()
  local agent = sides.resolve(server).options
  return run(code, {
    scenario,
    "--probe=server=" .. agent.url,
    "--address=127.0.0.1:" .. Attempt.current.game.address.port,
    env = { MCRUN_TOKEN = agent.token },
  })
end

test("it joins the sandbox, and plays the JSON scenario of the zip", function()
  local output, folder = on_sandbox(0, home .. "/scenarios/smoke.json")
  assert_contains(output, "1 passed, 0 failed")
  assert_contains(files.read(folder .. "/out/summary.md"), "PASS=4 FAIL=0 total=4")
  assert_match(files.read(folder .. "/out/screenshots/after-the-walk.png"):sub(2, 4), "PNG")
  server:wait_log("Welcome, ")
end)

test("it walks through a portal, and a wrong expectation fails", function()
  on_sandbox(0, home .. "/scenarios/portal.lua")
  server:wait_log("travel")
  local step = { id = "a", target = "server", method = "GET", path = "/status" }
  step.expect = { json = { ["data.players"] = 77 } }
  local folder = harness.folder { ["wrong.json"] = { steps = { step } } }
  assert_contains(on_sandbox(1, folder .. "/wrong.json"), "77")
end)

test("it joins a server that encrypts", function()
  local address = bots.node_server("strict.js", { "26.1" })["26.1"]
  local source = [[
    local player = bot { name = "Notch", address = params.address }
    player:chat("mine")
    player:command("converse")
    player:wait_chat("three")
  ]]
  run(0, { "s.lua", "--set=address=" .. address, files = { ["s.lua"] = source } })
end)

-- Each program of Wine's is a process here too, so this looks at them from outside Windows.
test("it leaves no child when it is killed", function()
  local mark = ("puppet-%d"):format(math.random(1 << 40))
  local source = [[
    local parent = spawn { params.puppet, "leave", "--", params.puppet, "stubborn", params.mark }
    wait_until(function() return parent:output():find "id" end, { timeout = 60 })
    spawn { params.puppet, "stubborn", params.mark, ready = "id" }
    print "all up"
    sleep(600)
  ]]
  local process = start {
    "s.lua",
    ("--set=puppet=Z:%s/build/t.exe/puppet.exe"):format(harness.ROOT),
    "--set=mark=" .. mark,
    files = { ["s.lua"] = source },
  }
  process:expect("all up", { timeout = 60 })
  local function children()
    local search = spawn { "pgrep", "--count", "--full", "[s]tubborn " .. mark }
    search:wait()
    return tonumber(search:output())
  end
  -- Two puppets, and the guardians that name them.
  assert_eq(children(), 4)
  assert(os.execute("kill -s KILL " .. process.pid))
  wait_until(function()
    assert_eq(children(), 0)
  end)
end)
