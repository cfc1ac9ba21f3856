-- The files that an instance's `args` name.
local files = require "mcrun.core.files"
local platform = require "mcrun.core.platform"
local text = require "mcrun.core.text"

local java_args = {}

---Options whose value is one path or several.
local TAKE_PATHS = {
  ["-jar"] = true,
  ["-cp"] = true,
  ["-classpath"] = true,
  ["--class-path"] = true,
  ["-p"] = true,
  ["--module-path"] = true,
}

local FORGE_FILES =
  { ["unix_args.txt"] = platform.FORGE_ARGUMENTS, ["win_args.txt"] = platform.FORGE_ARGUMENTS }

---@param args string[]
---@param visit fun(path: string): string? gives another in its place
---@return string[] changed
local function each_path(args, visit)
  local changed = {}
  for index, word in ipairs(args) do
    local option = word:match("^@") or word:match("^%-javaagent:")
    if TAKE_PATHS[args[index - 1]] then
      word = word:gsub("[^" .. platform.LIST_SEPARATOR .. "]+", visit)
    elseif option then
      word = option .. word:sub(#option + 1):gsub("^[^=]+", visit)
    end
    changed[index] = word
  end
  return changed
end

---@param args? string[]
---@return string[] paths of code and of further arguments, absolute or from the server's folder
function java_args.paths(args)
  local paths = {}
  each_path(args or {}, function(path)
    paths[#paths + 1] = platform.tidy(path):gsub("/?%*$", "")
  end)
  return paths
end

---The same arguments, for a copy of the folder on this system.
---@param args string[]
---@param folder string
---@return string[]
function java_args.for_copy(args, folder)
  return each_path(args, function(path)
    -- Forge installs both files, and an instance that was written on another system names the other.
    path = platform.tidy(path):gsub("%l+_args%.txt$", FORGE_FILES)
    return text.starts_with(path, "../") and files.join(folder, path) or path
  end)
end

return java_args
