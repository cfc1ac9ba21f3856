-- What would keep an instance from starting. It only reads: no file is written, no command is run.
local Game = require "mcrun.game"
local client_settings = require "mcrun.game.client.settings"
local detect = require "mcrun.game.detect"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local java_args = require "mcrun.game.java_args"
local json = require "mcrun.core.json"
local mods = require "mcrun.game.mods"
local preparation = require "mcrun.game.preparation"
local properties = require "mcrun.core.properties"
local real_client = require "mcrun.game.client"
local registration = require "mcrun.cli.setup.registration"
local server = require "mcrun.game.server"
local server_folder = require "mcrun.game.server_folder"
local text = require "mcrun.core.text"

local examine = {}

local EDIT = "correct the instance file"

---@class Examination
---@field findings Finding[]
---@field instance Instance
---@field member Member the server that is being examined
---@field game Game which is never started
---@field java? string the program that a run would take
local Examination = {}
Examination.__index = Examination

---@param problem string
---@param fix string
---@param is_fatal? boolean
function Examination:report(problem, fix, is_fatal)
  table.insert(
    self.findings,
    { problem = text.valid(problem), fix = text.valid(fix), is_fatal = is_fatal or false }
  )
end

---@param findings Finding[]
function Examination:report_all(findings)
  for _, finding in ipairs(findings) do
    self:report(finding.problem, finding.fix, finding.is_fatal)
  end
end

---Takes a step of a run, and reports how it is refused. Such a message often ends with its cure.
---@param fix string for one that does not
---@param step function
---@param ... any
---@return boolean went_well, any result
function Examination:try(fix, step, ...)
  local went_well, result = xpcall(step, errors.catch, ...)
  if not went_well and result.kind == "script" then
    error(result)
  elseif not went_well then
    local problem, cure = result.message:match("^(.*); (.-)$")
    self:report(problem or result.message, cure or fix, true)
  end
  return went_well, result
end

---Compares what the file says with what is in the folder now.
function Examination:check_identity()
  local instance = self.instance
  local is_there = detect.server(instance.dir, { loader = instance.loader })
  local other = not is_there and detect.server(instance.dir)
  local redo = "correct the instance file, or remove it and add it again with 'mcrun instance add'"
  if other and other.loader ~= "vanilla" then
    self:report(
      ("its loader is %s, but the folder holds %s"):format(instance.loader, other.loader),
      redo
    )
  end
  for _, file in ipairs(java_args.paths(not instance.start and instance.args or nil)) do
    if not files.kind(files.join(instance.dir, file)) then
      local problem = ("its args name %s, which is not in %s"):format(file, instance.dir)
      self:report(problem, redo, not instance.build and not instance.files)
    end
  end
end

function Examination:check_java()
  local instance = self.instance
  local least, most = instance.javaVersion, instance.newestJava
  local is_found, program = true, instance.javaExe
  if not program then
    is_found, program = self:try(EDIT, java.find, least, most)
  end
  self.java = is_found and files.find_programs(program)[1] or nil
  local version = self.java and java.version_of(self.java)
  if is_found and not self.java then
    self:report("there is no program " .. program, 'install Java, or correct "javaExe"', true)
  elseif version and (version < (least or 0) or version > (most or version)) then
    local problem = "%s is Java %d, but this game needs %s"
    self:report(
      problem:format(program, version, java.describe_range(least, most)),
      'point "javaExe" at such a Java, or leave it out so that mcrun looks for one',
      version < (least or 0)
    )
  end
end

function Examination:check_eula()
  local instance = self.instance
  local path = server_folder.source_of(instance, "eula.txt")
  local is_accepted = (properties.read(path).eula or ""):lower() == "true"
    or text.contains(table.concat(instance.args or {}, " "), "-Dcom.mojang.eula.agree=true")
  if not is_accepted and instance.loader ~= "minestom" then
    self:report(
      "Minecraft's EULA has not been accepted",
      ("read https://aka.ms/MinecraftEULA and, if you agree, write eula=true in %s; mcrun never does that for you"):format(
        path
      ),
      not instance.start
    )
  end
end

---@param save string
function Examination:check_lock(save)
  if files.is_locked(files.join(save, "session.lock")) then
    self:report(("the save %s is open in a running game"):format(save), "close that game", true)
  end
end

function Examination:check_in_place()
  local instance = self.instance
  local program = instance.start.exe --[[@as string]]
  if not files.find_programs(program)[1] then
    self:report(
      "there is no program " .. program,
      'correct "exe" under "start"',
      not instance.build
    )
  end
  self:try("stop what holds the port, or " .. EDIT, server_folder.use_in_place, self.member)
  local settings = properties.read(files.join(instance.dir, "server.properties"))
  if settings["online-mode"] == "true" and self.game.plan.client_mode ~= "none" then
    self:report(
      "the server works in place with online-mode=true, and the test's player has no account",
      "set online-mode=false and server-ip=127.0.0.1 in its server.properties"
    )
  end
end

function Examination:check_copy()
  local is_known, save = self:try('correct "save"', server_folder.save_of, self.member)
  if is_known and save and not files.kind(files.join(save, "level.dat")) then
    self:report(save .. " is no save: it has no level.dat", 'correct "save"', true)
  elseif is_known and save then
    self:check_lock(save)
  end
  for _, file in ipairs(self.instance.files or {}) do
    if not files.kind(file.value) then
      self:report(
        "there is no " .. file.value,
        'make it, or correct "files"',
        not self.instance.build
      )
    end
  end
end

function Examination:check_additions()
  local is_fine = self:try("build it, or " .. EDIT, preparation.additions, self.game)
  if not is_fine and self.instance.build then
    local finding = self.findings[#self.findings]
    finding.fix, finding.is_fatal =
      'run its "build" command, as a run does first, or ' .. EDIT, false
  end
end

---@return boolean can_go_on
function Examination:check_server()
  local instance = self.instance
  if instance.prepare and not (files.list(instance.dir) or {})[1] then
    self:report(
      ("the server was not examined, since %s is not there yet"):format(instance.dir),
      'run a scenario once, which runs the "prepare" command'
    )
    return false
  elseif instance.loader and (instance.args or instance.start) then
    self:check_identity()
  end
  if not self:try(EDIT, preparation.complete, instance) then
    return false
  end
  self:check_eula()
  if self.game.plan.client_mode == "bot" and not registration.bot_plays(instance.gameVersion) then
    local fix = 'set the client\'s "mode" to "none" or to a real client'
    self:report("the bot does not play " .. instance.gameVersion, fix)
  end
  if instance.start then
    self:check_in_place()
  else
    self:check_java()
    self:check_copy()
  end
  return true
end

---Of a network's proxy or service.
function Examination:check_command()
  local is_known, command =
    self:try(EDIT, require("mcrun.game.network.launch").command_of, self.member)
  if is_known and not files.find_programs(command[1])[1] then
    local problem = ("%s needs the program %s"):format(self.member.id, command[1])
    self:report(problem, 'install it, or correct its "command"', not self.instance.prepare)
  end
end

---@param options table
function Examination:check_all(options)
  local instance = self.instance
  if instance.modlab then
    self:try("correct that, or the instance file", require("mcrun.game.modlab").examine, instance)
    return
  end
  if instance.bedrock then
    return self:report_all(require("mcrun.game.bedrock.launcher").problems(instance))
  end
  instance.side, instance.client.mode =
    options.side or instance.side, options.client or instance.client.mode
  local mode = instance.side == "server" and "none" or client_settings.mode_of(instance)
  local plan = { instance = instance, has_server = instance.side ~= "client", client_mode = mode }
  plan.label, plan.probes = instance.name, {}
  plan.mods, plan.datapacks, plan.save, plan.driver =
    options.mods, options.datapacks, options.save, options.driver
  self.game = Game.new(plan, error)
  local servers, is_whole = {}, true
  for _, member in ipairs(self.game.members) do
    self.member, self.instance = member, member.instance
    if member.role == "server" and not member.is_attached then
      is_whole, servers[#servers + 1] = self:check_server() and is_whole, member
    elseif not member.is_attached then
      self:check_command()
    end
  end
  self.instance = instance
  if is_whole then
    self:check_additions()
    for _, member in ipairs(servers) do
      if self:try(EDIT, server.new_probe, member) then
        self:report_all(require("mcrun.game.names").server_problems(member))
      end
      self:report_all(
        mods.problems(member.instance.dir, member.instance.loader, "server", member.mods)
      )
    end
  end
  self:report_all(real_client.problems(instance))
end

---@param load fun(): Instance which may be refused
---@param options? Options those of a run, which can add mods or choose a client
---@return Examination
function examine.instance(load, options)
  local self = setmetatable({ findings = json.array() }, Examination)
  local is_loaded, instance = self:try("correct the name, or that file", load)
  if is_loaded then
    self.instance = instance
    self:check_all(options or {})
  end
  return self
end

---@param findings Finding[]
---@return string lines fit for a terminal
function examine.render(findings)
  local lines = {}
  for index, finding in ipairs(findings) do
    local problem = finding.problem:gsub("\n", "\n    ")
    lines[index] = ("  %s: %s\n    fix: %s\n"):format(
      finding.is_fatal and "error" or "warning",
      problem,
      finding.fix
    )
  end
  return text.printable(table.concat(lines))
end

return examine
