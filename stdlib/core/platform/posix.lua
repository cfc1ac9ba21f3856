-- Linux and macOS.
local SHELL = "/bin/sh"
local ON_CUE = 'read -r _ || exec >/dev/null 2>&1; exec "$@" </dev/null'

---@param value string
---@return string
local function unchanged(value)
  return value
end

---@type SystemHabits
local posix = {
  is_windows = false,
  LIST_SEPARATOR = ":",
  EXE = "",
  PROGRAM_ENDINGS = {},
  FORGE_ARGUMENTS = "unix_args.txt",
  GRADLE_WRAPPER = "gradlew",
  START_PROBLEMS = {},
  tidy = unchanged,
  variable_name = unchanged,
  plain_lines = unchanged,
  root_of = function(path)
    return path:match("^/?")
  end,
  home = function()
    return os.getenv("HOME")
  end,
  cache_home = function()
    local named = os.getenv("XDG_CACHE_HOME") or ""
    return named ~= "" and named or (os.getenv("HOME") or "") .. "/.cache"
  end,
  java_folders = function()
    return { "/usr/lib/jvm", "/Library/Java/JavaVirtualMachines" }
  end,
  shell = function(line)
    return { SHELL, "-c", line }
  end,
  -- Through the shell, since a checkout from Windows has lost a script's permission to run.
  script = function(path)
    return { SHELL, path }
  end,
  idle = function()
    return { "/bin/sleep", "2000000000" }
  end,
  on_cue = function(command)
    return { SHELL, "-c", ON_CUE, "sh", table.unpack(command) }
  end,
}

return posix
