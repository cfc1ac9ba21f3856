-- A network's file, the order of its start, and what its members are told.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "../instances/_support"

local SANDBOX = { instance = "sandbox" }

---A service that runs a line of the shell.
local function shell(line, settings)
  settings = settings or {}
  settings.command, settings.ready = line .. "; echo up; exec cat", "^up$"
  return settings
end

local function network(settings, contents)
  contents = contents or {}
  contents["instances/net.json"] = settings
  return support.project(contents)
end

test("a wrong network is refused before anything starts", function()
  for reason, settings in pairs {
    ["in a network, 'dir' belongs to one of the servers"] = { dir = ".", servers = { a = SANDBOX } },
    ["there is no instance 'sandbx'; did you mean 'sandbox'?"] = { servers = { a = "sandbx" } },
    ["a network cannot be a server of another"] = { servers = { a = "net" } },
    ["servers, client: that name is taken"] = { servers = { client = SANDBOX } },
    ["services, A: that name is taken"] = { servers = { a = SANDBOX }, services = { A = shell "" } },
    ["a name is a letter"] = { servers = { ["a b"] = SANDBOX } },
    ["there is no server 'loby'; did you mean 'lobby'?"] = {
      servers = { lobby = SANDBOX },
      proxies = { p = { type = "velocity", dir = ".", try = "loby" } },
    },
    ["its 'type' is missing"] = { proxies = { p = { dir = "." } } },
    ["needs itself"] = {
      servers = { a = { dir = ".", needs = "b" }, b = { dir = ".", needs = "a" } },
    },
    ["a network needs a server or a proxy"] = { services = { s = shell "" } },
    ["can do nothing with its 'mods'"] = {
      servers = { a = { probe = "http://127.0.0.1:1", mods = "a.jar" } },
    },
    ["needs 'rcon' or 'probe'"] = { servers = { a = { address = "127.0.0.1:1" } } },
    ["belong to a network"] = { dir = ".", up = "true" },
  } do
    network(settings):run({ "check", "s.lua" }):gives(2, reason)
  end
end)

test("members start side by side, each after those it needs, and learn of each other", function()
  local project = network({
    servers = { lobby = { instance = "sandbox", env = { A = "{{first.port}}" } } },
    services = {
      first = shell('until test -e "$SHARED/second"; do sleep 0.01; done; touch "$SHARED/first"'),
      second = shell('touch "$SHARED/second"'),
      third = shell('test -e "$SHARED/first" && echo "{{name}} after first" && cat conf/told', {
        needs = "first",
        templates = { ["conf/told"] = "told" },
      }),
    },
  }, {
    told = "lobby={{lobby.address}} password={{first.password}}\n",
    ["s.lua"] = [[
    local names = {}
    for name in pairs(servers) do names[#names + 1] = name end
    assert_eq(names, { "first", "lobby", "second", "third" })
    server:command "say hi"
    servers.lobby:wait_log "hi"
    servers.third:send "hello"
    servers.third:wait_log "hello"
    assert_raises(function() return servers.loby end, "did you mean 'lobby'?")
    assert_raises(function() link("second", "third") end, "there is no link between second and third")
    assert(link("lobby", "first"))
  ]],
  })
  local run =
    project:run({ "s.lua", "--side=server", env = { SHARED = harness.folder() } }):gives(0)
  assert_match(
    run:file("out/logs/third.log"),
    [[third after first\nlobby=127.0.0.1:\d+ password=\[secret\]\n]]
  )
  assert_eq(files.list(project.temporary), {})
end)

test("a member that cannot start ends the others' start, by name", function()
  local services =
    { slow = { command = "exec sleep 600" }, broken = { command = "echo no; exit 4" } }
  network({ servers = { lobby = SANDBOX }, services = services })
    :run({ "s.lua" })
    :gives(3, "the broken exited with code 4 while starting")
  for reason, word in pairs {
    ["would show in the list of processes"] = "{{password}}",
    ["there is no variable {{reds.port}}"] = "{{reds.port}}",
  } do
    network({ servers = { lobby = SANDBOX }, services = { s = shell("echo " .. word) } })
      :run({ "s.lua" })
      :gives(2, reason)
  end
end)

test(
  "a stack is brought up, awaited and attached to, and goes down however the run ends",
  function()
    local port = require("mcrun.core.ports").take()
    local project = network({
      up = ([[(until test -e go; do sleep 0.01; done; echo "requirepass $PASS" | redis-server - --bind 127.0.0.1 --port %d --save '') & touch go; echo up >> calls]]):format(
        port
      ),
      down = "echo going; echo down >> calls",
      proxies = { proxy = { address = "127.0.0.1:" .. port } },
      services = { redis = { type = "redis", address = "127.0.0.1:" .. port, secretEnv = "PASS" } },
    }, {
      ["s.lua"] = "assert_eq(servers.redis:command 'ECHO hi', 'hi') print 'in' sleep(tonumber(params.stay or 0)) servers.redis:kill()",
    })
    project:run({ "s.lua", "--side=server" }):gives(2, "PASS, which is not set")
    project
      :run({ "s.lua", "--side=server", env = { PASS = "opensesame" } })
      :gives(3, "can kill only what it has started")
    assert_eq(project:read("calls"), "up\ndown\nup\ndown\n")

    local run =
      project:start { "s.lua", "--side=server", "--set=stay=600", env = { PASS = "opensesame" } }
    run.process:expect("^in$")
    run:signal("KILL")
    wait_until(function()
      assert_eq(project:read("calls"), ("up\ndown\n"):rep(3))
    end)
  end
)

test("a `down` that fails is no green run", function()
  local stand_in = harness.stand_in("server")
  network({ down = "exit 5", servers = { a = { probe = stand_in.url } } })
    :run({ "s.lua", "--side=server" })
    :gives(3, "'down' command exited with code 5")
end)

test("mcrun.json can name an instance for a file or a folder", function()
  local contents = {
    ["mcrun.json"] = { instance = "a", instances = { ["t/x.lua"] = "b", t = "c" } },
    ["t/x.lua"] = "assert(true)",
    ["t/y.lua"] = "assert(true)",
  }
  for _, name in ipairs { "a", "b", "c" } do
    contents["instances/" .. name .. ".json"] = { dir = "." }
  end
  local project = support.project(contents)
  project:write("s.lua", "assert(true)")
  local tests = project:run({ "s.lua", "t" }):gives(0).results.tests
  assert_eq({ tests[1].instance, tests[2].instance, tests[3].instance }, { "a", "b", "c" })
end)
