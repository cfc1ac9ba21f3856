-- The ways to start a GameTest server: a Gradle task, a command, or a copy of the instance's server.
local Game = require "mcrun.game"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local gradle = require "mcrun.game.client.gradle"
local java = require "mcrun.game.java"
local pins = require "mcrun.game.mods.pins"
local ports = require "mcrun.core.ports"
local preparation = require "mcrun.game.preparation"
local server_folder = require "mcrun.game.server_folder"
local tables = require "mcrun.core.tables"
local tool_options = require "mcrun.game.tool_options"
local workspace = require "mcrun.game.workspace"

local FABRIC_FAMILY = { fabric = true, quilt = true }
local VANILLA_MAIN = "-DbundlerMainClass=net.minecraft.gametest.Main"

---@class GameTestLaunch
---@field command string[]
---@field folder string
---@field environment table<string, string|false>
---@field mods? Mod[] those under test
---@field counts_failures? boolean its exit code is the number of required tests that failed

---@param options GameTestOptions
---@param report string
---@return string[] options for Java
local function fabric_properties(options, report)
  return {
    "-Dfabric-api.gametest.report-file=" .. report,
    options.tests and "-Dfabric-api.gametest.filter=" .. options.tests,
  }
end

---@param options GameTestOptions
---@return string[]
local function gradle_command(options)
  local project = options.cwd --[[@as string]]
  local command = files.kind(project) and gradle.command(project)
  if not command then
    errors.raise(
      "environment",
      "there is no gradlew in %s; gametest's cwd names the project",
      project
    )
  end
  return tables.joined(command, { options.task })
end

---The user's own build works in place, and has the mods that it has.
---@param options GameTestOptions
---@param plan GamePlan
---@param report string
---@return GameTestLaunch
local function own_command(options, plan, report)
  if plan.mods and plan.mods[1] or plan.datapacks and plan.datapacks[1] then
    errors.raise("unsupported", "--mod and --datapack cannot reach gametest's task or command")
  end
  local command = options.task and gradle_command(options) or {}
  for _, word in
    ipairs(tables.joined(options --[[@as string[] ]], options.args))
  do
    command[#command + 1] = word:gsub("{{report}}", function()
      return report
    end)
  end
  local environment = tables.merge({ MCRUN_GAMETEST_REPORT = report }, options.env)
  tool_options.add(environment, fabric_properties(options, report))
  return { command = command, folder = options.cwd, environment = environment }
end

---@param member Member
---@param options GameTestOptions
---@param folder string
---@param report string
---@return string[] arguments of Java
local function vanilla_arguments(member, options, folder, report)
  local words, packs = { VANILLA_MAIN }, files.join(folder, "gametest-packs")
  for _, word in ipairs(member.instance.args) do
    words[#words + 1] = not word:find("^%-?%-?nogui$") and word or nil
  end
  errors.need("make " .. packs, files.make_folders(packs))
  for _, pack in ipairs(member.datapacks) do
    workspace.add(pack, files.join(packs, files.name_of(pack)))
  end
  tables.append(words, { "--packs", packs, "--report", report })
  return tables.append(words, options.tests and { "--tests", options.tests })
end

---@param plan GamePlan
---@return Member
local function prepared_server(plan)
  local instance = plan.instance
  if plan.missing then
    errors.raise("usage", "gametest has neither a task nor a command, so %s", plan.missing)
  elseif not instance or not plan.has_server or instance.members or instance.start then
    local message = "gametest needs a task, a command, or one server that mcrun copies (%s)"
    errors.raise("unsupported", message, plan.label)
  end
  local game = Game.new(plan, error)
  preparation.run(game)
  local member = game.members[1]
  local loader = member.instance.loader
  if loader ~= "vanilla" and not FABRIC_FAMILY[loader] then
    local message = "a %s server runs no GameTests from its jar; give gametest a task or a command"
    errors.raise("unsupported", message, loader)
  end
  return member
end

---@param options GameTestOptions
---@param plan GamePlan
---@param folder string
---@param report string
---@return GameTestLaunch
local function instance_server(options, plan, folder, report)
  local member = prepared_server(plan)
  local instance, environment = member.instance, {}
  member.port = ports.take()
  server_folder.copy(member, folder)
  for _, pin in ipairs(pins.of_folder(member.mods, folder, instance.loader)) do
    pins.record(pin)
  end
  for _, variable in ipairs(instance.env or {}) do
    environment[variable.key] = variable.value
  end
  local words = instance.loader == "vanilla" and vanilla_arguments(member, options, folder, report)
    or tables.joined({ "-Dfabric-api.gametest" }, fabric_properties(options, report), instance.args)
  local program = instance.javaExe or java.find(instance.javaVersion, instance.newestJava)
  return {
    command = tables.joined({ program }, words, options.args),
    folder = folder,
    environment = tables.merge(environment, options.env),
    mods = member.mods,
    counts_failures = true,
  }
end

---@param options GameTestOptions
---@param plan GamePlan
---@param folder string an empty one, which is removed afterwards
---@param report string where the server is to write
---@return GameTestLaunch
return function(options, plan, folder, report)
  if options.task or options[1] then
    return own_command(options, plan, report)
  end
  return instance_server(options, plan, folder, report)
end
