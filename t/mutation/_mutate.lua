-- Damage for good input, drawn from MCRUN_SEED.
local errors = require "mcrun.core.errors"
local harness = require "../_harness"
local text = require "mcrun.core.text"

local mutate = {}

-- A scenario's own pcall lets a usage error through.
local catch_all = package.loaded._G.pcall

local NUMBERS = { "0", "-1", "0.5", "1e999", "2147483648", "99999999999999999999", "NaN" }

function mutate.pick(list)
  return list[math.random(#list)]
end

local EDITS = {
  function(before)
    return before
  end,
  function(before, after)
    return before .. after:sub(math.random(2, 6))
  end,
  function(before, after)
    return before .. string.char(math.random(0, 255)) .. after:sub(2)
  end,
  function(before, after)
    return before .. harness.awkward_text() .. after
  end,
  function(before, after)
    return before .. after:sub(1, math.random(8)):rep(mutate.pick { 1, 2, 200 }) .. after
  end,
  function(before, after)
    return before .. after:gsub("%d+", mutate.pick(NUMBERS), 1)
  end,
}

---Any bytes may come of it.
function mutate.bytes(good)
  for _ = 1, math.random(3) do
    local place = math.random(0, #good)
    good = mutate.pick(EDITS)(good:sub(1, place), good:sub(place + 1))
  end
  return good
end

local function any_value()
  local word = harness.awkward_text()
  return mutate.pick {
    true,
    json.null,
    0,
    -1,
    2.5,
    1e300,
    "",
    word,
    {},
    { word },
    { { 1 } },
    { a = 1 },
  }
end

---A copy in which one value, at any depth, is another or is gone.
function mutate.value(good)
  local copy = json.decode(json.encode(good))
  local places = {}
  local function collect(node)
    local keys = node[1] == nil and text.sorted_keys(node) or {}
    for index = 1, #node do
      keys[index] = index
    end
    for _, key in ipairs(keys) do
      places[#places + 1] = { node, key }
      if type(node[key]) == "table" and node[key] ~= json.null then
        collect(node[key])
      end
    end
  end
  collect(copy)
  local node, key = table.unpack(mutate.pick(places))
  node[key] = (math.random(8) > 1 or math.type(key)) and any_value() or nil
  return copy
end

---JSON text with damaged syntax, or more often with a damaged shape.
function mutate.json(good)
  return math.random(4) == 1 and mutate.bytes(json.encode(good)) or json.encode(mutate.value(good))
end

---A test that `read` takes the good input, and for damaged input returns or raises in mcrun's own
---words. It may assert more itself.
---@param options {good: any[], damage: function?, rounds: integer?, refuses: boolean?}
function mutate.test(name, options, read)
  test(name, function()
    math.randomseed(harness.SEED)
    local damage, refused = options.damage or mutate.bytes, 0
    for _, good in ipairs(options.good) do
      read(type(good) == "table" and json.encode(good) or good, true)
    end
    for _ = 1, options.rounds or harness.ROUNDS // 2 do
      local input = damage(mutate.pick(options.good))
      local is_read, failure = catch_all(read, input)
      local is_refusal = options.refuses and errors.is_failure(failure) and failure.kind ~= "check"
      assert(is_read or is_refusal, ("%q: %s"):format(input, failure))
      refused = refused + (is_read and 0 or 1)
    end
    assert(refused > 0 or not options.refuses, "no damage was ever noticed")
  end)
end

return mutate
