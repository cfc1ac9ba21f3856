-- From what a player has kept of its packets to what a reply can hold.
local host = require "mcrun.host.bot"
local json = require "mcrun.core.json"
local route = require "mcrun.game.route"
local text = require "mcrun.core.text"

local wire = {}

---The first protocols in which texts that were plain became JSON, and all became NBT.
local FIRST_WITH_JSON_LABELS = 393
local FIRST_WITH_NBT_TEXT = 765

---@param what string
---@param reason string
---@return any never
function wire.refuse_unknown(what, reason)
  return route.refuse(502, "UNDECODABLE", ("%s is unknown: %s"):format(what, reason))
end

---Refuses if one of the packets has made no sense.
---@param player HostBot
---@param what string
---@param packets string[]
function wire.rely_on(player, what, packets)
  for _, packet in ipairs(packets) do
    local reason = player:missed(packet)
    if reason then
      wire.refuse_unknown(what, ("a packet %s could not be decoded: %s"):format(packet, reason))
    end
  end
end

---The last packet of a name.
---@param player HostBot
---@param what string
---@param packet string
---@return table? fields, integer serial
function wire.latest(player, what, packet)
  wire.rely_on(player, what, { packet })
  return player:latest(packet)
end

---@param player HostBot
---@param protocol integer
---@return boolean
function wire.is_since(player, protocol)
  return player:link().protocol >= protocol
end

---The plain text of a component.
---@param component any
---@param is_json? boolean a string is JSON, and not the text itself
---@return string
function wire.plain(component, is_json)
  if component == nil then
    return ""
  end
  local plain = host.plain_text(is_json and component or { component })
  return text.valid(plain or wire.refuse_unknown("a text", "it is too large"))
end

---The plain text of a packet's field.
---@param player HostBot
---@param field any
---@return string
function wire.text(player, field)
  return wire.plain(field, not wire.is_since(player, FIRST_WITH_NBT_TEXT))
end

---Whether names, prefixes and the like are components, and not text with colour codes.
---@param player HostBot
---@return boolean
function wire.has_component_labels(player)
  return wire.is_since(player, FIRST_WITH_JSON_LABELS)
end

---The plain text of one of those.
---@param player HostBot
---@param field any
---@return string
function wire.label(player, field)
  return wire.has_component_labels(player) and wire.text(player, field) or wire.plain(field)
end

---@param bytes string
---@return string
function wire.uuid(bytes)
  return (text.to_hex(bytes):gsub("^(........)(....)(....)(....)", "%1-%2-%3-%4-"))
end

---A copy that JSON can hold.
---@generic T
---@param value T
---@return T
function wire.presentable(value)
  if type(value) == "string" then
    return text.valid(value)
  elseif type(value) == "number" and value - value ~= 0 then
    return tostring(value)
  elseif type(value) ~= "table" then
    return value
  end
  local copy = json.is_array(value) and json.array() or {}
  for key, item in pairs(value) do
    copy[wire.presentable(key)] = wire.presentable(item)
  end
  return copy
end

---@param fields table
---@param scale? number
---@return Point
function wire.point(fields, scale)
  scale = scale or 1
  return { x = fields.x / scale, y = fields.y / scale, z = fields.z / scale }
end

wire.GAME_MODES = { [0] = "survival", "creative", "adventure", "spectator" }

return wire
