-- The members of a game: an instance's one server, or a network's servers, proxies and services.
local members = {}

---@class Member
---@field id string its side's
---@field role "server"|"proxy"|"service"
---@field instance MemberSettings
---@field is_attached? boolean mcrun does not start it
---@field driver? string
---@field save? string from the command line
---@field mods Mod[] added for this run
---@field datapacks string[]
---@field port? integer
---@field probe? ServerProbe
---@field password? string

---@param plan GamePlan
---@return Member[]
function members.of(plan)
  local instance, list = plan.instance, {}
  local all = instance and plan.has_server and (instance.members or { instance })
  for index, settings in ipairs(all or {}) do
    list[index] = {
      id = settings.role and settings.name or "server",
      role = settings.role or "server",
      instance = settings,
      is_attached = (settings.address or settings.rcon or settings.probe) ~= nil,
      driver = plan.driver or settings.driver,
      save = plan.save,
      mods = {},
      datapacks = {},
    }
  end
  return list
end

return members
