-- Windows.
local system = require "mcrun.host.system"

---The folders under Program Files into which the makers of JDKs install them.
local JAVA_MAKERS =
  { "Eclipse Adoptium", "Java", "Microsoft", "Zulu", "Amazon Corretto", "BellSoft", "Semeru" }

---@param path string
---@return string
local function tidy(path)
  return (path:gsub("\\", "/"))
end

---@param variable string
---@return string?
local function folder_in(variable)
  local path = os.getenv(variable)
  return path and tidy(path)
end

---@type SystemHabits
local windows = {
  is_windows = true,
  LIST_SEPARATOR = ";",
  EXE = ".exe",
  PROGRAM_ENDINGS = { ".com", ".exe", ".bat", ".cmd" },
  FORGE_ARGUMENTS = "win_args.txt",
  GRADLE_WRAPPER = "gradlew.bat",
  START_PROBLEMS = {
    ["invalid argument"] = "cmd.exe takes no line break, and for a batch file no quote and no '%'",
    ["unknown error"] = "Windows does not run that file; it may be for another system, or blocked",
  },
  tidy = tidy,
  variable_name = string.upper,
  plain_lines = function(output)
    return (output:gsub("\r\n", "\n"))
  end,
  root_of = function(path)
    return path:match("^%a:/") or path:match("^//[^/]+/[^/]+/?") or path:match("^/?")
  end,
  home = function()
    return folder_in("USERPROFILE")
  end,
  cache_home = function()
    return folder_in("LOCALAPPDATA") or system.temporary_folder()
  end,
  java_folders = function()
    local folders = {}
    for index, maker in ipairs(JAVA_MAKERS) do
      folders[index] = (folder_in("ProgramFiles") or "C:/Program Files") .. "/" .. maker
    end
    return folders
  end,
  -- Instance files are shared between systems, and cmd takes "./gradlew" for "." with a switch.
  shell = function(line)
    local native = line:gsub("^%.%.?/%S*", function(program)
      return (program:gsub("/", "\\"))
    end)
    return { "cmd.exe", "/d", "/s", "/c", native }
  end,
  script = function(path)
    return { path }
  end,
  idle = function()
    return { system.binary(), "_cue" }
  end,
  on_cue = function(command)
    return { system.binary(), "_cue", "--", table.unpack(command) }
  end,
}

return windows
