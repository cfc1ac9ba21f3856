-- How the members of a network find and trust each other.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local forwarding = require "mcrun.game.network.forwarding"
local proxies = require "mcrun.game.network.proxies"
local secrets = require "mcrun.core.secrets"
local tables = require "mcrun.core.tables"
local template = require "mcrun.core.template"
local text = require "mcrun.core.text"
local workspace = require "mcrun.game.workspace"

---@class Instance
---@field added_mods? Mod[] the jars that this run gives a member

---@class Network
---@field links Links
---@field forwarding "modern"|"legacy"|"none"
---@field secret string with which a proxy vouches for its players
---@field private game Game
local Network = {}
Network.__index = Network

---@param member Member
---@return table<ForwardingMode, true?>? modes nil where any will do
local function forwardings_of(member)
  if member.is_attached or member.role == "service" then
    return nil
  elseif member.role == "server" then
    member.instance.added_mods = member.mods
    return forwarding.supported(member.instance)
  end
  local modes = {}
  for _, mode in ipairs(proxies[member.instance.type].forwardings) do
    modes[mode] = true
  end
  return modes
end

---The one that the instance names, else the best that every member has.
---@param game Game
---@return "modern"|"legacy"|"none"
local function choose_forwarding(game)
  local instance, has_proxy, lacking = game.plan.instance, false, nil
  ---@cast instance Instance
  for _, member in ipairs(game.members) do
    has_proxy = has_proxy or member.role == "proxy" and not member.is_attached
  end
  local choices = instance.forwarding and { instance.forwarding } or { "modern", "legacy", "none" }
  for _, mode in ipairs(has_proxy and choices or {}) do
    lacking = nil
    for _, member in ipairs(game.members) do
      local modes = forwardings_of(member)
      lacking = lacking or modes and not modes[mode] and member
    end
    if not lacking then
      return mode
    end
  end
  if lacking then
    errors.raise(
      "usage",
      "%s: %s cannot do forwarding '%s'",
      instance.file,
      lacking.id,
      choices[#choices]
    )
  end
  return "none"
end

---@param game Game whose members have their ports
---@return Network
function Network.new(game)
  local self = { game = game, forwarding = choose_forwarding(game), secret = secrets.new_token() }
  self.links = require("mcrun.game.network.links").new(game)
  return setmetatable(self, Network)
end

---Where one member, or the "client", reaches another.
---@param from string
---@param to Member
---@return Address
function Network:address(from, to)
  if not to.is_attached then
    return { host = "127.0.0.1", port = from == to.id and to.port or self.links:port(from, to.id) }
  end
  return to.instance.address
    or error(
      errors.new(
        "usage",
        ("%s: %s needs the 'address' of %s"):format(to.instance.file, from, to.id)
      )
    )
end

---@return Member entry where players come in: the first proxy, else the first server
function Network:entry()
  for _, member in ipairs(self.game.members) do
    if member.role == "proxy" then
      return member
    end
  end
  return self.game.members[1]
end

---@private
---@param member Member
---@param name string as in {{redis.port}}
---@return string? value, boolean is_secret
function Network:variable(member, name)
  local owner, field = name:match("^(.*)%.(%l+)$")
  local subject = owner and self.game:member(owner) or not owner and member
  field = field or name
  if not subject then
    return nil, false
  elseif field == "secret" or field == "password" then
    return field == "password" and subject.password or name == "secret" and self.secret or nil, true
  elseif field == "host" or field == "port" or field == "address" then
    local address = self:address(member.id, subject)
    return tostring(address[field] or ("%s:%d"):format(address.host, address.port)), false
  end
  return field == "name" and subject.id or nil, false
end

---@param member Member
---@param source string
---@param is_public? boolean other users can read it
---@return string
function Network:fill(member, source, is_public)
  return template.fill(source, function(name)
    local value, is_secret = self:variable(member, name)
    local place = ("%s, %s"):format(member.instance.file, member.id)
    if not value then
      errors.raise("usage", "%s: there is no variable {{%s}}", place, name)
    elseif is_secret and is_public then
      local message =
        "%s: {{%s}} would show in the list of processes; put it in 'env' or a template"
      errors.raise("usage", message, place, name)
    end
    return value --[[@as string]]
  end)
end

---Tells a member that is about to start about the others.
---@param member Member
---@param launch Launch with its folder made
function Network:wire(member, launch)
  for index, word in ipairs(launch.command) do
    launch.command[index] = self:fill(member, word, true)
  end
  local environment = launch.environment or {}
  for _, name in ipairs(text.sorted_keys(environment)) do
    environment[name] = environment[name] and self:fill(member, environment[name] --[[@as string]])
  end
  for _, entry in ipairs(member.instance.templates or {}) do
    local path, content = files.join(launch.folder, entry.key), files.read_text(entry.value)
    files.make_folders(files.folder_of(path))
    workspace.remove(path)
    errors.need("write " .. path, files.write(path, self:fill(member, content)))
  end
  if member.role == "server" and self:entry().role == "proxy" then
    local added = forwarding.configure(member.instance, launch.folder, self.forwarding, self.secret)
    tables.merge(environment, added)
  end
end

return Network
