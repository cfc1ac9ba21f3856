-- Why a connection ended, in words that say what to do about it.
local host = require "mcrun.host.bot"

local causes = {}

local EVERY_RELEASE_FROM = "1.20"

local ADVICE = {
  ["online mode"] = "a bot has no account, so set online-mode=false",
  ["secure chat"] = "a bot cannot sign its chat, so set enforce-secure-profile=false",
  ["whitelist"] = "add the player to it, or set white-list=false",
  ["version"] = "leave out the version, and the bot takes the server's",
  ["throttle"] = "switch off connection-throttle in bukkit.yml, connection_throttle in BungeeCord"
    .. " or login-ratelimit in Velocity",
  ["loader"] = "this server needs a real modded client",
  ["no status"] = "if the server has enable-status=false, name its version",
  ["proxy"] = "this server only takes players through its proxy",
}

---Patterns over a kick's translation key and text, in lower case. The first match wins.
local SIGNS = {
  { "unverified_username", "online mode" },
  { "failed to verify username", "online mode" },
  { "missing_public_key", "secure chat" },
  { "white%-?list", "whitelist" },
  { "throttle", "throttle" },
  { "logging in too fast", "throttle" },
  { "wait before reconnecting", "throttle", unless = "still starting" },
  { "neoforge", "loader" },
  { "%f[%a]forge%f[%A]", "loader" },
  { "%f[%a]fabric%f[%A]", "loader" },
  { "connect with velocity", "proxy" },
  { "ip forwarding", "proxy" },
  { "outdated[ _]client", "version" },
  { "outdated[ _]server", "version" },
  { "disconnect%.incompatible", "version" },
  { "invalid version", "version" },
  { "protocol version", "version" },
}

---@param words string
---@return string?
local function recognise(words)
  for _, sign in ipairs(SIGNS) do
    if words:find(sign[1]) and not (sign.unless and words:find(sign.unless)) then
      return sign[2]
    end
  end
end

---@return string
function causes.known_versions()
  local releases = host.releases()
  local first_of_all = 1
  while releases[first_of_all] ~= EVERY_RELEASE_FROM do
    first_of_all = first_of_all + 1
  end
  local older = table.concat(releases, ", ", 1, first_of_all - 1)
  return ("the bot plays %s, and %s to %s"):format(older, EVERY_RELEASE_FROM, releases[#releases])
end

---@class Ending the fields of the event "ended"
---@field message string
---@field state string
---@field kicked? boolean
---@field key? string
---@field cause? string

---@param ending Ending
---@return string
function causes.explain(ending)
  if ending.cause == "unknown version" then
    return ("unknown version: %s, and %s"):format(ending.message, causes.known_versions())
  end
  local message, cause = ending.message, ending.cause
  if ending.kicked then
    message = ("kicked: %s"):format(message)
    if ending.key and not message:find(ending.key, 1, true) then
      message = ("%s [%s]"):format(message, ending.key)
    end
    cause = recognise(message:lower())
  elseif not cause and ending.state ~= "handshake" and ending.state ~= "play" then
    message = ("%s, during %s"):format(message, ending.state)
    cause = ending.state == "status" and "no status" or nil
  end
  return cause and ("%s (%s: %s)"):format(message, cause, ADVICE[cause]) or message
end

---How far a join had come when its time ran out.
---@param link HostBotLink
---@return string
function causes.stall(link)
  local place = ("still in the %s state"):format(link.state)
  if link.state == "handshake" then
    return "the connection was never accepted"
  elseif link.state == "play" then
    place = link.has_position and "the chunk under the player never came" or "no position came"
  end
  local packets = table.concat(link.recent_packets, ", ")
  return ("%s; last packets: %s"):format(place, packets == "" and "none" or packets)
end

return causes
