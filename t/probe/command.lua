local support = require "_support"

before_each(support.reset)

local function run(command)
  return probe.post(server, "/command", { cmd = command }).data
end

test("a command that works gives its result and feedback, which is logged too", function()
  assert_eq(run "/fill 0 41 0 1 41 2 stone", {
    cmd = "/fill 0 41 0 1 41 2 stone",
    outcome = "ok",
    result = 6,
    output = "Successfully filled 6 block(s)",
  })
  assert_eq(support.get("/log/tail", { n = 1 }).lines[1].message, "Successfully filled 6 block(s)")
end)

for outcome, cases in pairs {
  unchanged = {
    ["setblock 0 41 0 air"] = "Could not set the block",
    ["fill 0 41 0 1 41 1 air"] = "No blocks were filled",
    ["kill @e[type=pig]"] = "No entity was found",
    ["execute in the_nether run kill @e[type=pig]"] = "No entity was found",
    ["deop Nobody"] = "Nothing changed. The player is not an operator",
    ["forceload remove 900 900"] = "No chunks were removed from force loading",
    ["gamemode survival @a"] = "",
    ["execute if block 0 41 0 stone run say never"] = "",
  },
  failed = {
    ["tp Nobody 0 40 0"] = "No entity was found",
    ["give Nobody stone"] = "No player was found",
    ["setblock 0 999 0 stone"] = "That position is out of this world!",
    ["execute if block 0 41 0 stone"] = "Test failed",
    ["rtp"] = "A player is required to run this command here",
  },
  invalid = {
    ["stblock"] = "Unknown or incomplete command. See below for error\nstblock<--[HERE]",
    ["kick"] = "Unknown or incomplete command. See below for error\nkick<--[HERE]",
    ["list all"] = "Incorrect argument for command\nlist all<--[HERE]",
    ["setblock 0 41 0 ston"] = "Unknown block type 'minecraft:ston'\n...ck 0 41 0 ston<--[HERE]",
  },
} do
  test("the outcome " .. outcome, function()
    for command, output in pairs(cases) do
      assert_eq(run(command), { cmd = command, outcome = outcome, result = 0, output = output })
    end
  end)
end

test("a change of dimension is complete when the command replies", function()
  run "execute in the_nether run tp @a 900.5 40 -900.5"
  assert_contains(support.get "/player/state", {
    dimension = "minecraft:the_nether",
    pos = { x = 900.5, y = 40, z = -900.5 },
  })
end)

test("commands do not wait for a tick each", function()
  wait_until(function()
    local first = support.get("/status").tick
    for _ = 1, 10 do
      run "list"
    end
    assert(support.get("/status").tick - first < 5)
  end, { timeout = 60 })
end)

test("text survives the round trip", function()
  run 'say "é" \\ 中 😀 %s\t.'
  local line = support.get("/log/tail", { n = 1 }).lines[1]
  assert_eq(line.message, '[Server] "é" \\ 中 😀 %s\t.')
end)

test("a command must be a string that is not empty", function()
  support.refused(400, "BAD_REQUEST", "/command", { command = "list" })
  support.refused(400, "BAD_REQUEST", "/command", { cmd = " /" })
  support.refused(400, "BAD_REQUEST", "/command", { cmd = 5 })
  support.refused(405, "METHOD_NOT_ALLOWED", "/command")
end)
