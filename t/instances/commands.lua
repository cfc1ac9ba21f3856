-- An instance that is committed: its `prepare` and `build`, and patterns for what they make.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local support = require "_support"

test("prepare runs until it has worked, and build before every run", function()
  local project = support.scripted("ls mods; cat fetched", {
    dir = "run/server",
    prepare = "echo p >> calls; mkdir -p run/server; echo fetched > run/server/fetched; test -e online",
    build = {
      "sh",
      "-c",
      "echo b >> calls; mkdir -p libs; cp a.jar libs/a-1.2.jar; : > libs/a-1.2-sources.jar",
    },
    mods = { "libs/a-*.jar" },
  }, { ["a.jar"] = jars.fabric("a") })
  project:run({ "check", "s.lua" }):gives(0)
  project:run({ "s.lua" }):gives(3, "i's 'prepare' command exited with code 1")
  project:write("online", "")
  for _ = 1, 2 do
    assert_eq(project:printed(), "a-1.2.jar\nfetched\n")
  end
  assert_eq(project:read("calls"), "p\np\nb\nb\n")
  files.remove_tree(project.folder .. "/run")
  project:printed()
  assert_eq(project:read("calls"), "p\np\nb\nb\np\nb\n")
end)

test("a build that fails stops the run, though an old jar is there", function()
  local instance = { build = "echo 'Portal.java:3: error'; exit 1", mods = "a.jar" }
  local project = support.scripted("echo started", instance, { ["a.jar"] = jars.fabric("a") })
  local run =
    project:run({ "s.lua" }):gives(3, "'build' command exited with code 1", "Portal.java:3: error")
  assert_eq(run.results.files, { "logs/build.log" })
end)

test("a pattern that matches nothing is no reason to test without the mod", function()
  support.scripted("", { mods = "libs/*.jar" }):run({ "s.lua" }):gives(2, "no file matches")
end)

test("a build's daemon does not outlive it", function()
  local project = support.scripted("", { build = "setsid sleep 600 & echo $! > daemon" })
  project:printed()
  assert(not harness.is_alive(tonumber(project:read("daemon"))))
end)

test("D5: the proxy keys reach the user's commands", function()
  for expected, instance in pairs {
    ["http://proxy.invalid:1"] = { proxy = "http://proxy.invalid:1" },
    [""] = { noProxy = true },
    ["http://outer.invalid:2"] = {},
  } do
    instance.build = 'printf %s "$HTTPS_PROXY" > seen'
    local project = support.scripted("", instance)
    project:run { "s.lua", env = { HTTPS_PROXY = "http://outer.invalid:2" } }
    assert_eq(project:read("seen"), expected)
  end
end)

test("what is attached takes no additions, as the run would pass without them", function()
  for _, option in ipairs { "--mod=a.jar", "--datapack=p", "--save=w", "--keep-running" } do
    harness.lua("assert(true)", "--address=127.0.0.1:1", option):gives(2, "this one is attached")
  end
end)
