-- Finds a Java that is new enough, without starting any.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"

local java = {}

---@param home string
---@return integer? major
local function version_of(home)
  local release = files.read(files.join(home, "release")) or ""
  local major = release:match('JAVA_VERSION="1%.(%d+)') or release:match('JAVA_VERSION="(%d+)')
  return files.kind(files.join(home, "bin/java")) and math.tointeger(tonumber(major))
end

---@return string[] homes with the best first
local function candidates()
  local homes = { (os.getenv("JAVA_HOME")) }
  for folder in (os.getenv("PATH") or ""):gmatch("[^:]+") do
    local binary = files.real_path(files.join(folder, "java"))
    homes[#homes + 1] = binary and files.folder_of(files.folder_of(binary))
  end
  local cache = os.getenv("XDG_CACHE_HOME") or (os.getenv("HOME") or "") .. "/.cache"
  -- The second is where `make setup` puts a JDK when the distribution has none.
  for _, folder in ipairs { "/usr/lib/jvm", cache .. "/mcrun/jdk/lib" } do
    for _, name in ipairs(files.list(folder) or {}) do
      homes[#homes + 1] = files.join(folder, name)
    end
  end
  return homes
end

---@param least? integer the oldest major version that will do
---@return string binary
function java.find(least)
  local newest
  for _, home in ipairs(candidates()) do
    local version = version_of(home)
    if version and version >= (least or 0) then
      return files.join(home, "bin/java")
    end
    newest = version and math.max(version, newest or 0) or newest
  end
  if least then
    local message = "this game needs Java %d, but %s; set JAVA_HOME or the instance's javaExe"
    local found = newest and ("the newest here is %d"):format(newest) or "none was found"
    errors.raise("environment", message, least, found)
  end
  return "java"
end

return java
