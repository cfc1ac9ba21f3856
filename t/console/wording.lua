-- What vanilla's messages are taken to mean.
local feedback = require "mcrun.drivers.feedback"
local harness = require "../_harness"

local function outcome(command, reply, stored)
  return feedback.outcome(command, feedback.of_reply(reply), stored)
end

test("no failure in any version's language file is a success, and no success a failure", function()
  local folder = harness.ROOT .. "/build/node/node_modules/minecraft-data/minecraft-data/data/pc/"
  local versions = harness.IS_SOAK
      and { "1.8", "1.12", "1.13.2", "1.16.4", "1.18.2", "1.19.4", "1.20.5", "1.21.4", "1.21.11" }
    or { "1.12", "1.16.4", "1.21.4" }
  local wrong, count = {}, 0
  for _, version in ipairs(versions) do
    for key, pattern in pairs(json.decode(harness.read(folder .. version .. "/language.json"))) do
      local command = key:match("^commands%.([%l-]+)%.")
      local is_failure = key:find("%.fail") or key:find("[eE]rror") or key:find("%.invalid")
      if command and (is_failure or key:find("%.success")) and not pattern:find("\n") then
        local said = outcome(command, (pattern:gsub("%%[%d$.]*[sdf]", "7")))
        local is_right = is_failure and said ~= "ok" and said ~= "unknown"
          or not is_failure and (said == "ok" or said == "unknown")
        wrong[#wrong + 1] = not is_right and ("%s %s: %s"):format(version, key, said) or nil
        count = count + 1
      end
    end
  end
  assert_eq(table.concat(wrong, "\n"), "")
  assert(count > 700, count)
end)

test("RCON's messages are parted though nothing stands between them", function()
  local saving = "Saving the game (this may take a moment!)"
  assert_eq(outcome("save-all", saving .. "Saved the game"), "ok")
  assert_eq(
    outcome("save-all", saving .. "Unable to save the game (is there enough disk space?)"),
    "failed"
  )
  assert_eq(outcome("x", "Unknown or incomplete command, see below for errorx<--[HERE]"), "invalid")
  assert_eq(outcome("x", "§cNo.\n"), "failed")
end)

test("what the game stored decides for a mod's own words", function()
  assert_eq(outcome("mymod go", "Off we go", { success = true, result = 1 }), "ok")
  assert_eq(outcome("mymod go", "Nowhere to go", { success = false, result = 0 }), "failed")
  assert_eq(outcome("mymod go", "Nowhere to go", { success = true, result = 0 }), "unknown")
  assert_eq(outcome("mymod go", "No player was found", { success = true, result = 1 }), "failed")
  assert_eq(outcome("execute as @a run mymod go", "", { success = false, result = 0 }), "failed")
  assert_eq(outcome("execute as @a run mymod go", "", { result = 0 }), "unchanged")
end)

test("players are read from each version's list", function()
  local id = " (069a79f4-44e9-4726-a5be-fca90e38aaf5)"
  assert_eq(
    { feedback.players("There are 2 of a max of 20 players online: A" .. id .. ", B_" .. id) },
    { { "A", "B_" }, 20 }
  )
  assert_eq({ feedback.players "There are 1 of a max 8 players online: A" }, { { "A" }, 8 })
  assert_eq({ feedback.players "There are 2/20 players online:\nA, B" }, { { "A", "B" }, 20 })
  assert_eq(feedback.players "There are 0/20 players online:\nThe time is 3", {})
  assert_eq(feedback.players "There are 2 of a max of 20 players online: A", nil)
end)

test("data is found among other lines, even if a string in it has a line break", function()
  local said = 'noise\n1, 2, 3 has the following block data: {a: "x\ny"}'
  assert_eq(feedback.data(said), '{a: "x\ny"}')
  assert_eq(feedback.data "A has the following entity data: 7\nnoise", "7")
  assert_eq(feedback.data "No entity was found", nil)
end)
