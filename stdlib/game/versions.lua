-- The order of Minecraft's releases.
local versions = {}

---@param release string such as "1.21.5" or "26.2-rc-1"
---@return integer? rank nil for a weekly snapshot, whose name tells nothing
function versions.rank(release)
  local major, minor, patch = release:match("^(%d%d?)%.(%d%d?)%.?(%d?%d?)")
  return major and (tonumber(major, 10) * 100 + tonumber(minor, 10)) * 100 + (tonumber(patch) or 0)
end

---@param release string
---@param least string
---@return boolean? holds nil if it cannot be told
function versions.is_at_least(release, least)
  local rank, least_rank = versions.rank(release), versions.rank(least)
  return rank and least_rank and rank >= least_rank
end

return versions
