-- Gives each test its own run of `math.random`, whichever others come before it.
local randomness = {}

local FNV_BASIS, FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3

randomness.LARGEST_SEED = 999999999

---Those of the last restart.
local seeds = { 0, 0 }

---@return integer seed short enough to type
function randomness.new_seed()
  return math.random(randomness.LARGEST_SEED)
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

---Ends the run of numbers that the last restart began.
---@return integer following its next number
---@return boolean was_used whether anything had drawn from it
function randomness.finish()
  local following = math.random(0)
  math.randomseed(table.unpack(seeds))
  return following, following ~= math.random(0)
end

return randomness
