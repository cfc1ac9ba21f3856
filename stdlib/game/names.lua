-- Checks the agent's table of names against a user's own game jar, without starting the game.
local Process = require "mcrun.core.process"
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local json = require "mcrun.core.json"
local server = require "mcrun.game.server"
local text = require "mcrun.core.text"

local names = {}

local CHECK_SECONDS = 60
local JAVA_OF_THE_CHECK = 25
local MOST_NAMED = 20

---Without these the agent does not attach.
local VITAL = { server = { "/status", "/command" }, client = { "/status" } }
local WAY_OUT = { server = "use --driver console", client = "use the mcdev_probe mod or the bot" }

---Where the loaders keep the game, below the server's folder. What they have patched comes first.
local GAME_FOLDERS = {
  "versions/%s",
  "libraries/net/minecraft/server/%s",
  ".",
  ".fabric/server",
  "cache",
}

---@class MissingName
---@field name string
---@field routes string[] those that need it

---@param side "server"|"client"
---@param jars string[]
---@param program string Java
---@return {jar?: string, missing?: MissingName[]}? result, string? problem
local function run_check(side, jars, program)
  local printed = {}
  local process = Process.new {
    name = "name check",
    command = {
      program,
      "-XX:TieredStopAtLevel=1",
      "-cp",
      server.agent_jar(),
      "mcrun.probe.names.JarCheck",
      side,
      table.unpack(jars),
    },
    environment = { JAVA_TOOL_OPTIONS = false, LC_ALL = "C.UTF-8" },
    on_output = function(bytes)
      printed[#printed + 1] = bytes
    end,
  }
  local is_started, problem = process:started()
  local code = is_started and process:wait(CHECK_SECONDS)
  process:stop()
  local output = table.concat(printed)
  local result = code == 0 and output:match("%f[^\n\0]{.*}")
  return result and json.decode(result) or nil, problem or output:match("[^\n]+") or "no answer"
end

---@param side "server"|"client"
---@param jar string
---@param missing MissingName[]
---@return Finding
local function describe(side, jar, missing)
  local lines, routes = {}, {}
  for index, each in ipairs(missing) do
    lines[index] = index <= MOST_NAMED and each.name or nil
    for _, route in ipairs(each.routes) do
      routes[route] = true
    end
  end
  lines[#lines + 1] = missing[MOST_NAMED + 1] and ("and %d more"):format(#missing - MOST_NAMED)
  local is_fatal = false
  for _, route in ipairs(VITAL[side]) do
    is_fatal = is_fatal or routes[route] == true
  end
  local effect = is_fatal and "it cannot attach"
    or "these routes are off: " .. table.concat(text.sorted_keys(routes), ", ")
  local problem = "%s lacks what mcrun's agent looks for, so %s\n%s"
  return {
    problem = problem:format(files.name_of(jar), effect, table.concat(lines, "\n")),
    fix = "update mcrun, or " .. WAY_OUT[side],
    is_fatal = is_fatal,
  }
end

---@param side "server"|"client"
---@param jars string[] of which the first that holds the game is checked
---@param program? string the game's Java
---@return Finding[]
function names.problems(side, jars, program)
  local is_found, found = pcall(java.find, JAVA_OF_THE_CHECK)
  local result, problem = run_check(side, jars, program or is_found and found or "java")
  if not result then
    local why = "the names that mcrun's agent needs were not checked: " .. problem
    return { { problem = why, fix = "install Java " .. JAVA_OF_THE_CHECK } }
  elseif not result.jar then
    return {
      {
        problem = "the names that mcrun's agent needs were not checked: no jar holds the game",
        fix = ("start the %s once by hand, so that its loader fetches the game"):format(side),
      },
    }
  end
  return { result.missing[1] and describe(side, result.jar, result.missing) or nil }
end

---@param member Member a server
---@return Finding[]
function names.server_problems(member)
  if not server.uses_names(member) then
    return {}
  end
  local instance, jars = member.instance, {}
  for _, pattern in ipairs(GAME_FOLDERS) do
    local folder = files.join(instance.dir, pattern:format(instance.gameVersion))
    for _, name in ipairs(files.list(folder) or {}) do
      jars[#jars + 1] = name:lower():find("%.jar$") and files.join(folder, name) or nil
    end
  end
  return names.problems("server", jars, instance.javaExe)
end

return names
