-- Gives each test its own run of `math.random`, whichever others come before it.
local digest = require "mcrun.core.digest"
local system = require "mcrun.host.system"

local randomness = {}

local FNV_BASIS, FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3

randomness.LARGEST_SEED = 999999999

---What `math.randomseed` was given before the running file.
---@type integer[]?
randomness.of_file = nil

---Those of the last restart.
local seeds = { 0, 0 }

---@return integer seed short enough to type
function randomness.new_seed()
  -- Lua seeds itself from the second and an address, which two runs can share.
  return ("<I4"):unpack(system.random_bytes(4)) % randomness.LARGEST_SEED + 1
end

---Sorts by a digest of the seed and each name, so that leaving some out keeps the others' order.
---@generic T
---@param list T[]
---@param seed integer
---@param name_of fun(item: T): string
function randomness.shuffle(list, seed, name_of)
  local keys = {}
  for index, item in ipairs(list) do
    keys[item] = ("%s %9d"):format(digest.of_text(seed .. " " .. name_of(item)), index)
  end
  table.sort(list, function(left, right)
    return keys[left] < keys[right]
  end)
end

---@param seed integer
---@param name string
---@param round integer
function randomness.restart(seed, name, round)
  local hash, key = FNV_BASIS, round .. " " .. name
  for index = 1, #key do
    hash = (hash ~ key:byte(index)) * FNV_PRIME
  end
  seeds = { seed, hash }
  math.randomseed(seed, hash)
end

---A file's numbers decide those of its tests.
---@param seed integer
---@param name string
---@param round integer
function randomness.begin_file(seed, name, round)
  randomness.restart(seed, name, round)
  randomness.of_file = seeds
end

---Ends the run of numbers that the last restart began.
---@return integer following its next number
---@return boolean was_used whether anything had drawn from it
function randomness.finish()
  local following = math.random(0)
  math.randomseed(table.unpack(seeds))
  return following, following ~= math.random(0)
end

return randomness
