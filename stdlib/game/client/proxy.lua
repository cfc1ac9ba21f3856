-- The proxy through which Gradle downloads. Java reads no proxy variables by itself.
local errors = require "mcrun.core.errors"

local proxy = {}

local VARIABLES = { "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy" }
local DEFAULT_PORTS = { [""] = "80", http = "80", https = "443" }

---@param instance Instance
---@return string? address, string? source
local function chosen(instance)
  if instance.noProxy then
    return nil
  elseif (instance.proxy or "") ~= "" then
    return instance.proxy, "the instance's proxy"
  end
  for _, name in ipairs(VARIABLES) do
    if (os.getenv(name) or "") ~= "" then
      return os.getenv(name), name
    end
  end
end

---A name and password in the address are dropped: Java's options are no place for them.
---@param instance Instance
---@return string[] options for Java
function proxy.options(instance)
  local address, source = chosen(instance)
  if not address then
    return {}
  end
  local scheme = (address:match("^(%w+)://") or ""):lower()
  local authority = address:gsub("^%w+://", ""):gsub("^.*@", ""):gsub("/$", "")
  local host, port = authority:match("^%[([%x:]+)%]:?(%d*)$")
  if not host then
    host, port = authority:match("^([%w._-]+):?(%d*)$")
  end
  if host and scheme:find("^socks") then
    return { "-DsocksProxyHost=" .. host, "-DsocksProxyPort=" .. (port ~= "" and port or "1080") }
  elseif not host or not DEFAULT_PORTS[scheme] then
    errors.raise("environment", "%s is not a proxy's address, such as http://HOST:PORT", source)
  end
  port = port ~= "" and port or DEFAULT_PORTS[scheme]
  return {
    "-Dhttp.proxyHost=" .. host,
    "-Dhttp.proxyPort=" .. port,
    "-Dhttps.proxyHost=" .. host,
    "-Dhttps.proxyPort=" .. port,
    "-Dhttp.nonProxyHosts=localhost|127.0.0.1",
  }
end

return proxy
