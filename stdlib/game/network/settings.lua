-- Turns the `servers`, `proxies` and `services` of an instance file into a checked list of members.
local files = require "mcrun.core.files"
local schema = require "mcrun.core.schema"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local GROUPS = { { "servers", "server" }, { "proxies", "proxy" }, { "services", "service" } }
local RESERVED = { client = true, server = true, links = true }
---Keys of a single server, which would do nothing at the top of a network's file.
local SERVERS_OWN =
  { "dir", "args", "env", "files", "properties", "save", "start", "driver", "probeJar", "ready" }
---What only a member that mcrun starts can have.
local FOR_STARTING =
  { "dir", "command", "instance", "args", "env", "mods", "files", "templates", "datapacks", "save" }

---Fills in the keys of the instance that a server names.
---@param member MemberSettings
---@param base Instance
---@param place string
local function inherit(member, base, place)
  if base.start or not base.dir then
    schema.refuse(place, "%s has no server that mcrun can copy", base.name)
  end
  member.env = tables.joined(base.env, member.env)
  for key, value in pairs(base) do
    member[key] = member[key] == nil and value or member[key]
  end
end

---@param member MemberSettings
---@param place string
local function check_source(member, place)
  if member.address or member.rcon or member.probe then
    for _, key in ipairs(FOR_STARTING) do
      if member[key] then
        schema.refuse(place, "it runs already, so mcrun can do nothing with its '%s'", key)
      end
    end
    if member.role == "server" and not (member.rcon or member.probe) then
      schema.refuse(place, "a server that runs already needs 'rcon' or 'probe'")
    elseif member.rcon and not member.secretEnv then
      schema.refuse(place, "'secretEnv' must name the variable that holds its RCON password")
    end
  elseif member.role == "proxy" and not member.type then
    schema.refuse(place, "its 'type' is missing")
  elseif member.role ~= "service" and not (member.dir or member.command or member.instance) then
    schema.refuse(place, "'dir' is missing")
  elseif member.role == "service" and not (member.type or member.command) then
    schema.refuse(place, "'command' is missing")
  elseif member.role == "service" and member.mods then
    schema.refuse(place, "a service takes 'files', not 'mods'")
  end
end

---@param names? string[]
---@param known table<string, any>
---@param what string
---@param place string
local function check_names(names, known, what, place)
  for _, name in ipairs(names or {}) do
    if not known[name] then
      schema.refuse(place, "there is no %s '%s'%s", what, name, text.suggestion(name, known))
    end
  end
end

---@param name string
---@param by_name table<string, MemberSettings>
---@param trail table<string, "open"|"done">
---@param path string
local function refuse_circles(name, by_name, trail, path)
  if trail[name] == "open" then
    schema.refuse(path, "'%s' needs itself, through others or directly", name)
  elseif not trail[name] then
    trail[name] = "open"
    for _, needed in ipairs(by_name[name].needs) do
      refuse_circles(needed, by_name, trail, path)
    end
    trail[name] = "done"
  end
end

---@param network Instance
---@param path string
local function check_relations(network, path)
  local by_name, servers, services = {}, {}, {}
  for _, member in ipairs(network.members) do
    by_name[member.name] = member
    servers[member.name] = member.role == "server" or nil
    services[#services + 1] = member.role == "service" and not member.needs and member.name or nil
  end
  for _, member in ipairs(network.members) do
    local place = ("%s, %s"):format(path, member.name)
    -- Plugins tend to look for their database once, as they start.
    member.needs = member.needs or member.role ~= "service" and services or {}
    check_names(member.needs, by_name, "server, proxy or service", place)
    check_names(member.try, servers, "server", place)
    if
      member.dir
      and files.kind(member.dir) ~= "folder"
      and not (member.prepare or network.prepare)
    then
      schema.refuse(place .. ", dir", "there is no folder %s", member.dir)
    end
  end
  local trail = {}
  for name in pairs(by_name) do
    refuse_circles(name, by_name, trail, path)
  end
end

---@param network table as the file has it
---@param path string
---@param load fun(name: string): Instance
---@return Instance
return function(network, path, load)
  for _, key in ipairs(SERVERS_OWN) do
    if network[key] then
      schema.refuse(path, "in a network, '%s' belongs to one of the servers", key)
    end
  end
  local taken = {}
  network.members = {}
  for _, group in ipairs(GROUPS) do
    for _, entry in ipairs(network[group[1]] or {}) do
      local name, member = entry.key, entry.value
      local place = ("%s, %s, %s"):format(path, group[1], name)
      if not name:find("^%a[%w_-]*$") then
        schema.refuse(place, "a name is a letter, and then letters, digits, '-' and '_'")
      elseif RESERVED[name] or taken[name:lower()] then
        schema.refuse(place, "that name is taken")
      end
      member.name, member.role, taken[name:lower()] = name, group[2], true
      check_source(member, place)
      if member.instance then
        inherit(member, load(member.instance), place)
      end
      member.file, member.root = member.file or network.file, member.root or network.root
      member.loader = member.role == "proxy" and member.type or member.loader
      table.insert(network.members, member)
    end
  end
  if not (network.servers or {})[1] and not (network.proxies or {})[1] then
    schema.refuse(path, "a network needs a server or a proxy")
  end
  check_relations(network, path)
  return network
end
