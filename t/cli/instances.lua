-- Which instance a run takes. None of these starts it.
local harness = require "../_harness"

local function instance(name)
  return { name = name, loader = "minestom", dir = "." }
end

local function first_line(options)
  options.files["tests/s.lua"] = options.files["tests/s.lua"] or "assert(true)"
  table.insert(options, "tests/s.lua")
  return harness.run(options):gives(0).stdout:match("[^\n]*")
end

test("the option, then the nearest mcrun.json, then the only instance", function()
  local contents = { ["instances/a.json"] = instance("a") }
  assert_contains(first_line { files = contents }, "instance a")
  contents["instances/b.json"] = instance("b")
  assert_contains(first_line { files = contents }, "no instance")
  contents["mcrun.json"] = { instance = "b" }
  assert_contains(first_line { files = contents }, "instance b")
  assert_contains(first_line { "--instance=a", files = contents }, "instance a")
  contents["tests/mcrun.json"], contents["tests/_c.json"] = { instance = "_c.json" }, instance("c")
  assert_contains(first_line { files = contents }, "instance c")
  assert_contains(first_line { "--address=127.0.0.1:1", files = contents }, "attached to")
end)

test("the sandbox is never taken silently", function()
  harness.lua("server:status()"):gives(2, "this scenario needs a game")
  local contents = {
    ["instances/a.json"] = instance("a"),
    ["instances/b.json"] = instance("b"),
    ["s.lua"] = "client:chat 'x'",
  }
  harness.run { "s.lua", files = contents }:gives(2, "--instance: a, b")
end)

test("a wrong instance file is refused", function()
  for reason, content in pairs {
    ["did you mean 'args'?"] = { dir = ".", arg = {} },
    ["'dir', the server's folder, is missing"] = { name = "x" },
    ["there is no folder"] = { dir = "absent" },
    ["not valid JSON"] = "{",
  } do
    harness
      .run { "s.lua", "--instance=i.json", files = { ["i.json"] = content, ["s.lua"] = "assert(1)" } }
      :gives(2, "i.json", reason)
  end
end)

test("what cannot be started is named, with exit code 3", function()
  for reason, content in pairs {
    ["needs Java 999"] = { dir = "game", loader = "minestom", javaVersion = 999 },
    ["cannot start no-such-java"] = { dir = "game", loader = "minestom", javaExe = "no-such-java" },
    ["needs the mcdev_probe mod"] = { dir = "game", loader = "folia", driver = "probe" },
  } do
    content.args = { "-jar", "server.jar" }
    local contents = { ["i.json"] = content, ["s.lua"] = "server:status()", ["game/file"] = "" }
    harness.run { "s.lua", "--instance=i.json", files = contents }:gives(3, reason)
  end
  harness.lua("client:chat 'x'", "--instance=sandbox", "--side=server"):gives(3, "no side 'client'")
end)

test("check takes several instances, and looks at each", function()
  local contents =
    { ["s.lua"] = "", ["instances/a.json"] = { dir = "." }, ["instances/b.json"] = {} }
  harness.run({ files = contents, "check", "--instance=a,a", "s.lua" }):gives(0)
  harness.run({ files = contents, "check", "--instance=a,b", "s.lua" }):gives(2, "'dir'")
end)
