-- The mcruns that --jobs, --watch and matrix start, as their parent reports them.
local harness = require "../_harness"
local support = require "_support"

local PASSWORD = "known-only-to-the-child"

-- Nothing listens at the address; the password is a secret from the moment that it is given.
local LEAKY = ([[
  local password = string.reverse %q
  pcall(rcon, { address = "127.0.0.1:" .. params.port, password = password })
  io.write("first ", password, "\n")
  io.stdout:write("second " .. password .. "\n")
  io.stderr:write("third ", password, " ", 3, "\n")
  io.write("fourth ", password:sub(1, 5), password:sub(6), " fifth ")
  for letter in password:gmatch(".") do
    io.write(letter)
  end
  io.write("\n")
  assert(true)
]]):format(PASSWORD:reverse())

local function refusing_port()
  local listener = require("mcrun.core.socket").listen(function(connection)
    connection:close()
  end)
  defer(function()
    listener:close()
  end)
  return "--set=port=" .. listener.port
end

for _, words in ipairs { { "--jobs=2", "a.lua", "b.lua" }, { "matrix", "cases.json" } } do
  test(("with %s, a secret that a script writes reaches no evidence"):format(words[1]), function()
    words.files = {
      ["a.lua"] = LEAKY,
      ["b.lua"] = "assert(true)",
      ["cases.json"] = { cases = { { name = "a", instance = "sandbox", scenario = "a.lua" } } },
    }
    table.insert(words, refusing_port())
    local run = harness.run(words):gives(0, "first [secret]", "second [secret]", "third [secret] 3")
    run:gives(0, "fourth [secret] fifth [secret]")
    local search = spawn { "grep", "-r", PASSWORD, run.folder }
    assert_eq(search:wait(), 1, search:output())
  end)
end

local WAITING = support.CHILD .. "print 'waiting' sleep(600)"

for _, mode in ipairs { "--jobs=2", "--watch" } do
  for name, number in pairs { HUP = 1, INT = 2, TERM = 15 } do
    test(("with %s, SIG%s is the signal that the evidence names"):format(mode, name), function()
      local contents = { ["a.lua"] = WAITING, ["b.lua"] = "assert(true)" }
      local run = harness.start { mode, "a.lua", "b.lua", files = contents }
      run.process:expect("waiting", { timeout = 60 })
      run:signal(name)
      run:finish()
      assert_match(run.test.reason, ("interrupted by signal %d$"):format(number))
      assert_eq(run.results.exit_code, 128 + number)
      support.assert_child_gone(run)
    end)
  end
end
