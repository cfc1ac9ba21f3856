-- How often a test runs, under --repeat and --retries.

---Trying again cannot change these, or tell anything more.
local FINAL = { error = true, unsupported = true, not_run = true }

---@class Tries
---@field number integer of the attempt that runs now
---@field trouble? string the last verdict that was neither a pass nor a skip
---@field private rounds integer
---@field private retries integer
---@field private has_passed? boolean
local Tries = {}
Tries.__index = Tries

---@param rounds? integer
---@param retries? integer
---@return Tries
function Tries.new(rounds, retries)
  return setmetatable({ number = 1, rounds = rounds or 1, retries = retries or 0 }, Tries)
end

---Each round has its own randomness. A retry has that of the failure, so luck cannot mend it.
---@return integer
function Tries:round()
  return math.min(self.number, self.rounds)
end

---@param verdict string of the attempt that has just ended
---@return boolean wants_another
function Tries:add(verdict)
  local ended = self.number
  self.number = ended + 1
  self.has_passed = self.has_passed or verdict == "pass"
  self.trouble = verdict ~= "pass" and verdict ~= "skipped" and verdict or self.trouble
  if ended < self.rounds then
    return not FINAL[verdict]
  end
  return verdict == "fail" and not self.has_passed and ended < self.rounds + self.retries
end

return Tries
