-- What the kinds of proxy have in common.
local archive = require "mcrun.core.archive"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local json = require "mcrun.core.json"
local mods = require "mcrun.game.mods"
local settings_file = require "mcrun.game.network.settings_file"
local tables = require "mcrun.core.tables"

local common = {}

---bStats throws away a file without an id, and then reports by default.
common.NO_STATISTICS_ID = "00000000-0000-0000-0000-000000000000"

---@param wiring Wiring
---@return string
function common.bind(wiring)
  return "127.0.0.1:" .. wiring.port
end

---What Velocity and BungeeCord log once their plugins are on and their port is open.
---@param wiring Wiring
---@return string pattern
function common.listening(wiring)
  return ([[Listening on \S*:%d\b]]):format(wiring.port)
end

---@param wiring Wiring
---@return table<string, string> addresses by name
function common.addresses(wiring)
  local addresses = {}
  for _, backend in ipairs(wiring.backends) do
    addresses[backend.name] = backend.address
  end
  return addresses
end

---@param names any[]
---@param wiring Wiring
---@return string[] names those that the network has
function common.known(names, wiring)
  local addresses, known = common.addresses(wiring), json.array()
  for _, name in ipairs(names) do
    known[#known + 1] = addresses[tostring(name)] and tostring(name) or nil
  end
  return known
end

---A proxy refuses to start with a forced host that names a server it does not have.
---@param forced any lists of names by host
---@param wiring Wiring
---@return table<string, string[]>
function common.forced_hosts(forced, wiring)
  local kept = {}
  for host, names in pairs(settings_file.map(forced)) do
    local known = common.known(json.is_array(names) and names or { names }, wiring)
    kept[host] = known[1] and known or nil
  end
  return kept
end

---The one file in a proxy's folder that is the proxy.
---@param instance Instance
---@param what string
---@param is_it fun(path: string): any
---@return string path
function common.find_program(instance, what, is_it)
  local found = {}
  for _, name in ipairs(instance.dir and files.list(instance.dir) or {}) do
    local path = files.join(instance.dir, name)
    found[#found + 1] = files.kind(path) == "file" and is_it(path) and name or nil
  end
  table.sort(found)
  if not instance.dir then
    errors.raise(
      "usage",
      '%s: give it the "dir" that holds %s, or a "command"',
      instance.name,
      what
    )
  elseif not found[1] then
    local message = '%s: %s is not in %s; put it there, or give the proxy a "command"'
    errors.raise("usage", message, instance.name, what, instance.dir)
  elseif found[2] then
    local message = '%s: %s are each %s; keep one, or give the proxy a "command"'
    errors.raise("usage", message, instance.name, table.concat(found, " and "), what)
  end
  return files.join(instance.dir, found[1])
end

---A proxy that is on too old a Java for a plugin starts without it.
---@param instance Instance
---@param class? string the bytes of one of the proxy's own
---@return integer major
local function java_needed(instance, class)
  local needed = java.of_class(class)
  for _, plugins in ipairs { mods.installed(instance.dir, instance.loader), instance.added_mods } do
    for _, plugin in ipairs(plugins) do
      local main = plugin.main
        and archive.read(plugin.path, plugin.main:gsub("%.", "/") .. ".class")
      needed = math.max(needed, java.of_class(main))
    end
  end
  return needed
end

---People rename jars, so a class inside tells which is the proxy, and also which Java it needs.
---`args` are all of Java's arguments, as they are for a server.
---@param instance Instance
---@param what string
---@param class string an entry of the jar
---@param ... string options for Java
---@return string[]
function common.java_command(instance, what, class, ...)
  local jar = not (instance.args and (instance.javaExe or instance.javaVersion))
    and common.find_program(instance, what, function(path)
      return path:lower():sub(-4) == ".jar" and archive.read(path, class)
    end)
  local binary = instance.javaExe
    or java.find(
      instance.javaVersion or java_needed(instance, archive.read(jar --[[@as string]], class))
    )
  local command = { binary, "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", ... }
  local args = instance.args or { "-jar", jar }
  return tables.append(command, args)
end

return common
