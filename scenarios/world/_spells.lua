-- From a player's words to a spell's commands. Of those words, only a number and a word from one
-- of the two lists below ever get into a command.
local _, here = ...
local catalogue = here:gsub("_spells.lua$", "_magic-atoms.json")
local spells = { all = json.decode(io.lines(catalogue, "a")()).atoms }

local ALLOWED =
  { item = { "coal", "torch", "apple" }, direction = { "north", "south", "west", "east" } }
local STEPS = { north = { 0, -1 }, south = { 0, 1 }, west = { -1, 0 }, east = { 1, 0 } }

local function first_said(words, said)
  for _, word in ipairs(words) do
    if said:find(word, 1, true) then
      return word
    end
  end
end

---The first spell that has one of its words in what was said.
function spells.match(said)
  for _, spell in ipairs(spells.all) do
    if first_said(spell.words, said) then
      return spell
    end
  end
end

local function read_parameter(parameter, said)
  if parameter.type == "number" then
    local number = tonumber(said:match("%d+")) or parameter.default
    return math.max(1, math.min(number, parameter.max))
  end
  return first_said(ALLOWED[parameter.type], said) or parameter.default
end

---Gives what the spell's templates may hold, and its cost.
function spells.prepare(spell, said, caster, at)
  local values = { target = caster, px = at.x // 1, py = at.y // 1, pz = at.z // 1 }
  local cost = { mana = spell.cost.mana, hp = spell.cost.hp }
  for name, parameter in pairs(spell.params or {}) do
    values[name] = read_parameter(parameter, said)
  end
  for name, each in pairs(spell.paramCosts or {}) do
    cost.mana = cost.mana + each.mana * values[name]
  end
  local step, distance = STEPS[values.direction] or { 0, 0 }, values.distance or 0
  values.tx, values.ty, values.tz =
    values.px + step[1] * distance, values.py, values.pz + step[2] * distance
  return values, cost
end

---Fills in {name}, {name+2} and {name-2}.
function spells.fill(template, values)
  return (
    template:gsub("{(%l+)([+-]?%d*)}", function(name, offset)
      local value = values[name] or error("no value for {" .. name .. "}")
      return type(value) == "number" and ("%d"):format(value + (tonumber(offset) or 0)) or value
    end)
  )
end

return spells
