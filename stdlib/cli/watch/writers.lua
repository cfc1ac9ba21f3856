-- Tells a person's saves from what the build and the run write, which must not start a run.
--
-- Nothing says who changed a file while a run was going. So such a change starts another run,
-- until the file has changed during so many that it has to be their own doing.

---How many runs in a row a file may start by changing during the one before.
local PATIENCE = { authored = 3, other = 1, new = 0 }

---@class Writers
---@field private streaks table<string, integer> during how many runs in a row each file has changed
---@field private products table<string, true>
local Writers = {}
Writers.__index = Writers

---@return Writers
function Writers.new()
  return setmetatable({ streaks = {}, products = {} }, Writers)
end

---@param paths string[] what has changed during a run
---@param before Sources
---@param after Sources
---@return string[] saved, string[] given_up authored files that from now on count as the run's
function Writers:during_run(paths, before, after)
  local streaks, saved, given_up = {}, {}, {}
  for _, path in ipairs(paths) do
    local kind = (before.authored[path] or after.authored[path]) and "authored"
      or before.stamps[path] and after.stamps[path] and "other"
      or "new"
    streaks[path] = (self.streaks[path] or 0) + 1
    if not self.products[path] and streaks[path] <= PATIENCE[kind] then
      saved[#saved + 1] = path
    elseif not self.products[path] then
      self.products[path] = true
      given_up[#given_up + 1] = kind == "authored" and path or nil
    end
  end
  self.streaks = streaks
  return saved, given_up
end

---@param paths string[] what has changed while nothing ran
---@param sources Sources
---@param is_soon boolean after a run, whose output may still be on its way into a file
---@return string[] saved
function Writers:while_idle(paths, sources, is_soon)
  local saved = {}
  for _, path in ipairs(paths) do
    if not (is_soon and self.products[path] and not sources.authored[path]) then
      saved[#saved + 1], self.products[path], self.streaks[path] = path, nil, nil
    end
  end
  return saved
end

return Writers
