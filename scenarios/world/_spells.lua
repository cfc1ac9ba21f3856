-- From a player's words to a spell's commands. Of those words, only a number and a word from one
-- of the two lists below ever get into a command.
local _, here = ...
local spells = {}

local ALLOWED =
  { item = { "coal", "torch", "apple" }, direction = { "north", "south", "west", "east" } }
local MOST_OF_ANYTHING = 16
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
    return math.max(1, math.min(number, parameter.max or MOST_OF_ANYTHING))
  end
  return first_said(ALLOWED[parameter.type], said) or parameter.default
end

---Gives what the spell's templates may hold, and its cost.
function spells.prepare(spell, said, caster, at)
  local values = { target = caster, px = at.x // 1, py = at.y // 1, pz = at.z // 1 }
  local cost = { mana = spell.cost.mana or 0, hp = spell.cost.hp or 0 }
  for name, parameter in pairs(spell.params or {}) do
    values[name] = read_parameter(parameter, said)
  end
  for name, each in pairs(spell.paramCosts or {}) do
    cost.mana = cost.mana + (each.mana or 0) * values[name]
    cost.hp = cost.hp + (each.hp or 0) * values[name]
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
      local value = values[name] or error("nothing here gives {" .. name .. "}", 0)
      return type(value) == "number" and ("%d"):format(value + (tonumber(offset) or 0)) or value
    end)
  )
end

---Raises if the spell would be cast on other terms than its entry states.
local function vet(spell)
  local function refuse_if(is_so, what)
    return is_so and error("nothing here honours " .. what, 0)
  end
  refuse_if(spell.ownLimit, "ownLimit")
  -- No command of vanilla's takes food away.
  refuse_if((spell.cost.food or 0) ~= 0, "a cost in food")
  for _, each in pairs(spell.paramCosts or {}) do
    refuse_if((each.food or 0) ~= 0, "a cost in food")
  end
  for _, parameter in pairs(spell.params or {}) do
    local kind, default = parameter.type, parameter.default
    refuse_if(kind ~= "number" and not ALLOWED[kind], ("the type %s"):format(kind))
    refuse_if(kind == "direction" and not STEPS[default], ("the direction %s"):format(default))
  end
  local values = spells.prepare(spell, "", "Anyone", { x = 0, y = 0, z = 0 })
  spells.fill(table.concat(spell.commands, " ") .. spell.reply, values)
end

---The spells of a magic-atoms.json.
function spells.read(source)
  local catalogue = json.decode(source)
  for _, spell in ipairs(catalogue.atoms or catalogue) do
    local is_sound, problem = pcall(vet, spell)
    if not is_sound then
      error(("the spell %s: %s"):format(spell.id, problem))
    end
  end
  return catalogue.atoms or catalogue
end

spells.all = spells.read(io.lines(here:gsub("_spells.lua$", "_magic-atoms.json"), "a")())

return spells
