-- Gives each test its own run of `math.random`, whichever others come before it.
local randomness = {}

local FNV_BASIS, FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3

randomness.LARGEST_SEED = 999999999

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
  math.randomseed(seed, hash)
end

return randomness
