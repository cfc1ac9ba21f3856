-- The teams that a bot knows of, and what they do to their members' names.
local wire = require "mcrun.drivers.bot.senses.wire"

local teams = {}

---@class Team
---@field name string
---@field prefix any a component
---@field suffix any
---@field color? integer

---@param player HostBot
---@return boolean
function teams.are_known(player)
  return not player:missed("teams") and not player:missed("scoreboard_team")
end

---@param player HostBot
---@return table<string, Team>
function teams.by_member(player)
  wire.rely_on(player, "who is in which team", { "teams", "scoreboard_team" })
  local by_name, by_member = {}, {}
  for _, team in ipairs(player:ledger("teams")) do
    by_name[team.name] = team
  end
  for _, member in ipairs(player:ledger("members")) do
    by_member[member.name] = by_name[member.team]
  end
  return by_member
end

---@param player HostBot
---@param team? Team
---@param name string
---@return string text
function teams.decorate(player, team, name)
  if not team then
    return wire.plain(name)
  elseif not wire.has_component_labels(player) then
    -- These are joined before they are drawn, so a colour code may straddle two of them.
    return wire.plain(team.prefix .. name .. team.suffix)
  end
  return wire.text(player, team.prefix) .. wire.plain(name) .. wire.text(player, team.suffix)
end

return teams
