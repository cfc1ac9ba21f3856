-- Which Java a game needs, and where one is, without starting any.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local platform = require "mcrun.core.platform"
local versions = require "mcrun.game.versions"

local java = { PROGRAM = "bin/java" .. platform.EXE }

---What a class file's version is above that of its Java.
java.CLASS_VERSION_BASE = 44

---The oldest Java for the games from a version on, newest first.
local LEAST = {
  { from = "26.1", java = 25 },
  { from = "1.20.5", java = 21 },
  { from = "1.18", java = 17 },
  { from = "1.17", java = 16 },
  { from = "1.0", java = 8 },
}

---The newest Java on which a loader starts the games before a version, oldest first.
local MOST = {
  forge = { { before = "1.16", java = 8 }, { before = "1.17", java = 11 } },
  paper = {
    { before = "1.16.5", java = 11 },
    { before = "1.17", java = 16 },
    { before = "1.18", java = 17 },
  },
}

---Where SDKMAN!, Gradle and IntelliJ IDEA keep their JDKs, under the home folder.
local TOOL_FOLDERS = { ".sdkman/candidates/java", ".gradle/jdks", ".jdks" }
---On macOS a JDK is a bundle.
local BUNDLED_HOME = "/Contents/Home"

---@param loader? string
---@param game_version? string
---@return integer? least, integer? most nil where nothing is known
function java.range(loader, game_version)
  local game = versions.rank(game_version or "")
  local least, most
  for _, row in ipairs(game and LEAST or {}) do
    least = least or game >= versions.rank(row.from) and row.java or nil
  end
  for _, row in ipairs(game and MOST[loader] or {}) do
    most = most or game < versions.rank(row.before) and row.java or nil
  end
  return least, most
end

---@param class? string the bytes of a class file
---@return integer major the oldest Java that reads it
function java.of_class(class)
  return class and #class >= 8 and string.unpack(">I2", class, 7) - java.CLASS_VERSION_BASE or 0
end

---@param home string
---@return integer? major
local function version_in(home)
  -- Java 8 keeps a runtime inside its JDK, and only the JDK says which version it is.
  local release = files.read(files.join(home, "release"))
    or files.name_of(home) == "jre" and files.read(files.join(files.folder_of(home), "release"))
    or ""
  local major = release:match('JAVA_VERSION="1%.(%d+)') or release:match('JAVA_VERSION="(%d+)')
  return files.kind(files.join(home, java.PROGRAM)) and math.tointeger(tonumber(major))
end

---@param binary string
---@return string? home
local function home_of(binary)
  local real = files.real_path(files.find_programs(binary)[1] or binary)
  return real and files.folder_of(files.folder_of(real))
end

---@param binary string a path
---@return integer? major nil if it is no part of a JDK, as a wrapper script is not
function java.version_of(binary)
  local home = home_of(binary)
  return home and version_in(home)
end

---@return string[] homes
local function candidates()
  local homes, home = { (os.getenv("JAVA_HOME")) }, platform.home() or ""
  for _, binary in ipairs(files.find_programs("java")) do
    homes[#homes + 1] = home_of(binary)
  end
  local folders = platform.java_folders()
  -- This is where `make setup` puts a JDK when the distribution has none.
  folders[#folders + 1] = platform.cache_home() .. "/mcrun/jdk/lib"
  for _, folder in ipairs(TOOL_FOLDERS) do
    folders[#folders + 1] = files.join(home, folder)
  end
  for _, folder in ipairs(folders) do
    for _, name in ipairs(files.list(folder) or {}) do
      local path = files.join(folder, name)
      homes[#homes + 1] = files.kind(path .. BUNDLED_HOME) and path .. BUNDLED_HOME or path
    end
  end
  return homes
end

---@param least? integer
---@param most? integer
---@return string
function java.describe_range(least, most)
  if not most then
    return ("Java %d or later"):format(least)
  end
  return least == most and "Java " .. most or ("Java %d to %d"):format(least or 8, most)
end

---JAVA_HOME if it fits, else the oldest that does: loaders cannot read the classes of a Java that
---is much newer than they are.
---@param least? integer the oldest major version that will do
---@param most? integer the newest
---@return string binary
function java.find(least, most)
  local best, best_version, seen = nil, math.maxinteger, {}
  for _, home in ipairs(candidates()) do
    local version = version_in(home)
    if version and version >= (least or 0) and version <= (most or version) then
      if not least or home == os.getenv("JAVA_HOME") then
        return files.join(home, java.PROGRAM)
      elseif version < best_version then
        best, best_version = home, version
      end
    elseif version and not seen[tostring(version)] then
      seen[#seen + 1], seen[tostring(version)] = version, true
    end
  end
  if best then
    return files.join(best, java.PROGRAM)
  elseif least or most then
    table.sort(seen)
    errors.raise(
      "environment",
      "this game needs %s, but %s; install it, or set JAVA_HOME or the instance's javaExe",
      java.describe_range(least, most),
      seen[1] and "this machine has only " .. table.concat(seen, ", ") or "none was found"
    )
  end
  return "java"
end

return java
