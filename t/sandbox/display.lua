-- The commands that show things. What a client then sees is tested with the headless player.
local support = require "_support"

before_each(support.reset)

---Runs {command, outcome, part of the output} in turn.
local function play(steps)
  for _, step in ipairs(steps) do
    local reply = probe.post(server, "/command", { cmd = step[1] }).data
    assert_contains(reply.output, step[3])
    assert_eq({ step[1], reply.outcome }, { step[1], step[2] })
  end
end

test("titles, dialogs, sounds and particles", function()
  play {
    { 'title @a title {text:"Hi there",color:gold}', "ok", "Showing new title for" },
    { "title @a times 1 2s 3", "ok", "Changed title display times" },
    { "title @a times 1 2", "invalid", "incomplete command" },
    { 'tablist @a "top line" bottom', "ok", "Changed the tab list" },
    { 'dialog show @a {type:"minecraft:notice",title:"Hello"}', "ok", "Displayed dialog" },
    { 'dialog show @a {type:"minecraft:notice"}', "invalid", "Failed to parse" },
    { "dialog clear @a", "ok", "Cleared dialog" },
    { "playsound entity.pig.ambient master @a", "ok", "Played sound minecraft:entity.pig.ambient" },
    { "playsound my:own block @a 0 40 30", "failed", "too far away" },
    { "playsound my:own block @a 0 40 30 2 0.5", "ok", "Played sound my:own" },
    { "particle flame 0 41 8 0.1 0.2 0.3 0 5", "ok", "Displaying particle minecraft:flame" },
    { "particle dust{color:255,scale:1f}", "ok", "Displaying particle minecraft:dust" },
    { "particle flame 0 41 99", "failed", "not visible" },
    { "particle flam", "invalid", "Unknown particle" },
  }
end)

test("boss bars", function()
  play {
    { 'bossbar add raid "The Raid"', "ok", "Created custom bossbar [The Raid]" },
    { "bossbar add raid again", "failed", "already exists" },
    { "bossbar set raid players @a", "ok", "changed players" },
    { "bossbar set raid value 150", "ok", "changed value" },
    { "bossbar set raid style notched_6", "ok", "changed style" },
    { "bossbar set raid max 0", "invalid", "less than 1" },
    { "bossbar remove raid", "ok", "Removed custom bossbar" },
    { "bossbar set raid color red", "failed", "No bossbar exists" },
  }
end)

test("scores and teams", function()
  play {
    { 'scoreboard objectives add gold dummy "Gold"', "ok", "Created new objective [Gold]" },
    { "scoreboard objectives setdisplay sidebar gold", "ok", "Set display slot sidebar" },
    { "scoreboard players set Bank gold 5", "ok", "for Bank to 5" },
    { "scoreboard players remove Bank gold 7", "ok", "for Bank to -2" },
    { "scoreboard players get Bank gold", "ok", "Bank has -2 [Gold]" },
    { "scoreboard players reset Bank", "ok", "Reset scores for Bank" },
    { "scoreboard players get Bank gold", "failed", "none is set" },
    { "scoreboard objectives remove gold", "ok", "Removed objective" },
    { "scoreboard players add @a gold 1", "failed", "Unknown scoreboard objective" },
    { "team add red", "ok", "Created team [red]" },
    { "team join red @a", "ok", "to team [red]" },
    { "team modify red color dark_red", "ok", "Updated the color" },
    { 'team modify red prefix "[R] "', "ok", "Updated the prefix" },
    { "team leave @a", "ok", "from any team" },
    { "team remove red", "ok", "Removed team" },
    { "team join red @a", "failed", "Unknown team" },
  }
end)

test("effects and item components", function()
  play {
    { "effect give @a speed infinite 1 true", "ok", "Applied effect Speed" },
    { "effect clear @a haste", "failed", "doesn't have the requested effect" },
    { "effect clear @a", "ok", "Removed every effect" },
    { "effect clear @a", "failed", "no effects to remove" },
    { "effect give @a sped", "invalid", "Can't find element 'minecraft:sped'" },
    {
      'give @a iron_axe[custom_name="Old Edge",lore=["a b"],enchantments={efficiency:2},damage=5]',
      "ok",
      "Gave 1 [Old Edge]",
    },
    {
      "give @a written_book[written_book_content={title:{raw:T},author:A,pages:[{raw:p}]}]",
      "ok",
      "Gave 1",
    },
    { "give @a iron_axe[enchantments={efficient:2}]", "invalid", "Malformed item" },
  }
end)
