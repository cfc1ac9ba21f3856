-- The one task that holds the console. It listens to chat, and answers with spells. It makes no
-- assertion, since a test would take that for one of its own checks.
local spells = require "_spells"

local MOST_MANA, MANA_A_SECOND = 100, 2
local PRAYER_PAUSE = 10

local souls = {}

local function soul_of(name)
  local soul = souls[name] or { mana = MOST_MANA, rested = now(), prayed = -PRAYER_PAUSE }
  soul.mana = math.min(soul.mana + (now() - soul.rested) * MANA_A_SECOND, MOST_MANA)
  soul.rested, souls[name] = now(), soul
  return soul
end

local function cast(name, spell, said)
  local soul, body = soul_of(name), server:player(name)
  local values, cost = spells.prepare(spell, said, name, body.pos)
  if server:data(name, "XpLevel") < (spell.requiredLevel or 0) and soul.gift ~= spell then
    return ("%s needs level %d."):format(spell.name, spell.requiredLevel)
  elseif soul.mana < cost.mana then
    return ("%s needs %d mana, and you have %d."):format(spell.name, cost.mana, soul.mana // 1)
  elseif cost.hp > 0 and body.health <= cost.hp + 1 then
    return ("%s would be the end of you."):format(spell.name)
  end
  soul.mana = soul.mana - cost.mana
  if cost.hp > 0 then
    server:try(("damage %s %d"):format(name, cost.hp))
  end
  for _, template in ipairs(spell.commands) do
    server:try(spells.fill(template, values))
  end
  return spells.fill(spell.reply, values)
end

---Everyone may choose one spell that needs no level.
local function give(name, spell)
  local soul = soul_of(name)
  soul.gift = soul.gift or spell
  return soul.gift and ("Your gift is %s."):format(soul.gift.name) or "Name a spell."
end

---The slow path: a model reads the wish, but can only pick a spell, which costs what it always does.
local function hear_prayer(name, wish)
  local soul, choices, by_id = soul_of(name), {}, {}
  if now() < soul.prayed + PRAYER_PAUSE then
    return "Patience."
  end
  soul.prayed = now()
  for _, spell in ipairs(spells.all) do
    choices[spell.id], by_id[spell.id] = spell.name .. ". " .. spell.reply, spell
  end
  local id = choose { question = "Which spell grants this wish? " .. wish, choices = choices }
  return id and cast(name, by_id[id], wish) or "That is beyond me."
end

local function answer(name, said)
  local spell = spells.match(said)
  local reply = said:find("^I pray") and hear_prayer(name, said)
    or said:find("^My gift is") and give(name, spell)
    or spell and cast(name, spell, said)
  if reply then
    server:try(("tellraw %s %s"):format(name, json.encode("[Oracle] " .. reply)))
  end
end

---Listens through a player's ears until the test ends.
return function(listener)
  souls = {}
  local lines = listener:chat_lines()
  return spawn(function()
    for line, sender in lines do
      -- The name goes into commands too, and not every server is strict about names.
      if sender and sender:find("^[%w_]+$") then
        spawn(function()
          -- A player who leaves before the answer must not bring the world down.
          local went_well, problem = pcall(answer, sender, line:match("^<.-> (.*)") or line)
          if not went_well then
            log(problem)
          end
        end)
      end
    end
  end)
end
