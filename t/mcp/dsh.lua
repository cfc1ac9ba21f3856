-- The plugin for DeepSeek Harness, in that harness's own tool registry.
local Client = require "_client"
local harness = require "../_harness"
local yaml = require "mcrun.host.yaml"

local PLUGIN = harness.ROOT .. "/tools/dsh"
local folder, dsh

local function receive()
  return json.decode((dsh:expect("^.+$", { timeout = 60 })))
end

local function send(name, arguments)
  dsh:send(json.encode { name = name, arguments = arguments or {} })
end

local function devrun(arguments)
  send("mcdev_devrun", arguments)
  local result = receive()
  return result.text, result.isError
end

before_all(function()
  folder = harness.folder {
    ["scenarios/smoke.lua"] = "-- Adds up.\nassert_eq(1 + 1, 2)",
    ["scenarios/red.lua"] = 'assert_eq(3, 4, "the count")',
    ["scenarios/slow.lua"] = 'spawn { "sleep", "1000" } sleep(1000)',
    ["scenarios/typo.json"] = { stepz = 1 },
    ["instances/fabric.json"] = { dir = "src" },
    ["instances/forge.json"] = { dir = "src" },
    ["instances/neoforge.json"] = { dir = "src" },
    ["src/main/Mod.java"] = "",
  }
  local script = harness.ROOT .. "/t/mcp/harness.js"
  dsh = spawn { "node", script, PLUGIN, harness.BINARY, folder .. "/src/main" }
  assert_eq(receive(), { "mcdev_devrun", "mcdev_scenarios" })
end)

test("the bundle's patch names its package", function()
  local package = json.decode(harness.read(PLUGIN .. "/package.json"))
  local patch = yaml.parse(harness.read(PLUGIN .. "/" .. package.dsh.bundle.patch))
  assert_eq(patch, { { insert = { { id = "mcrun", name = package.name } } } })
end)

test("scenarios are listed from a folder inside the project", function()
  send("mcdev_scenarios")
  local said = receive().text
  assert_contains(said, "scenarios/smoke.lua: Adds up.")
  assert_match(said, "scenarios/typo.json: invalid: .*stepz")
end)

test("a run gives its verdict first, and a red one is no error of the tool", function()
  assert_match(devrun { instance = "sandbox" }, "(?s)^pass\nPASS=1 FAIL=0 .*instance sandbox")
  assert_match(devrun { family = "all" }, "(?s)^pass\nPASS=3 .*instance neoforge")
  local said, is_error = devrun { scenario = "red", family = "forge" }
  assert_match(said, "(?s)^fail: scenarios/red.lua:1: the count.*\nExit code: 1\n.*instance forge")
  assert_eq(is_error, false)
  assert(harness.exists(assert_match(said, "Evidence: (.*)") .. "/results.json"))
  assert_match(devrun { scenario = "--help" }, "^not_run: there is no --help")
  assert_match(devrun { scenario = "slow", timeoutMin = 0.005 }, "^error: timed out")
end)

test("bad arguments are refused", function()
  for _, arguments in ipairs {
    { family = "quilt" },
    { mods = "a.jar" },
    { timeoutMin = 0 },
    { x = 1 },
  } do
    local said, is_error = devrun(arguments)
    assert_eq(is_error, true)
    assert_contains(said, (next(arguments)))
  end
end)

test("a cancelled run leaves no process", function()
  send("mcdev_devrun", { scenario = "slow" })
  local started = wait_until(function()
    local found = Client.descendants(dsh.pid)
    for _, command in pairs(found) do
      if command:find("^sleep") then
        return found
      end
    end
    return false
  end, { timeout = 30 })
  dsh:send("cancel")
  assert_eq(receive().isError, true)
  Client.await_end(started)
end)
