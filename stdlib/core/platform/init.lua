-- The habits of the system that mcrun runs on. Inside mcrun a path has slashes on all of them.

---@class SystemHabits
---@field is_windows boolean
---@field LIST_SEPARATOR string between the paths of PATH or of a class path
---@field EXE string what the name of a compiled program ends in
---@field PROGRAM_ENDINGS string[] what a command may leave out of a program's name
---@field FORGE_ARGUMENTS string the file that starts a Forge or NeoForge server
---@field GRADLE_WRAPPER string
---@field START_PROBLEMS table<string, string> what the reasons why a program cannot start mean here
---@field tidy fun(path: string): string with slashes between its parts
---@field root_of fun(path: string): string the start that makes it absolute, or ""
---@field variable_name fun(name: string): string the same for all spellings that name one variable
---@field plain_lines fun(output: string): string with "\n" between its lines
---@field home fun(): string?
---@field cache_home fun(): string where programs keep their caches
---@field java_folders fun(): string[] where the system keeps JDKs, each in a folder of its own
---@field shell fun(line: string): string[] the command that runs a line of the shell
---@field script fun(path: string): string[] the command that runs a script of the shell
---@field idle fun(): string[] a command that does nothing for as long as mcrun lives
---@field on_cue fun(command: string[]): string[] one that runs `command` after a line of input, or at the end of that, when nobody reads its output

local is_windows = package.config:sub(1, 1) == "\\"

---@type SystemHabits
local platform =
  require(is_windows and "mcrun.core.platform.windows" or "mcrun.core.platform.posix")

return platform
