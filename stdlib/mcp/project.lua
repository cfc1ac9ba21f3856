-- The folder that is served: which of its paths a model may name, and the mcruns that run in it.
local Evidence = require "mcrun.report.evidence"
local Process = require "mcrun.core.process"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host_files = require "mcrun.host.files"
local platform = require "mcrun.core.platform"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local SCENARIOS = "scenarios"
local OWN_OPTIONS = { ["--allow-host"] = true, ["--evidence"] = true, ["--format"] = true }

---@class McpProject
---@field root string a real path
---@field options Options
---@field is_attached boolean
local Project = {}
Project.__index = Project

---How long an mcrun that is told to stop has for ending its game.
Project.GRACE_SECONDS = 60

---@param options Options
---@return McpProject
function Project.new(options)
  local folder = options.targets[1] and options.targets[1].path or "."
  local root = files.real_path(folder)
  if options.targets[2] or files.kind(folder) ~= "folder" then
    errors.raise("usage", "mcp takes one folder, the project's")
  elseif
    not files.parent_of(root --[[@as string]]) or root == files.real_path(platform.home() or "/")
  then
    -- Some clients start their servers there.
    errors.raise("usage", "%s is no project; name its folder, as in: mcrun mcp DIR", root)
  end
  local is_attached = (options.address or options.rcon or options.bedd or next(options.probes))
    ~= nil
  return setmetatable({ root = root, options = options, is_attached = is_attached }, Project)
end

---@param path string relative to the root
---@return string
function Project:full(path)
  return files.join(self.root, path)
end

---@return string folder where its scenarios are, relative to the root
function Project:scenario_folder()
  return files.kind(self:full(SCENARIOS)) == "folder" and SCENARIOS or "."
end

---Raises unless the path, which need not exist, stays in the project when links are followed.
---@param path string
---@return string relative to the root
function Project:inside(path)
  local existing, rest = self:full(path), ""
  while not files.kind(existing) and existing ~= files.folder_of(existing) do
    existing, rest = files.folder_of(existing), "/" .. files.name_of(existing) .. rest
  end
  local real = (files.real_path(existing) or "") .. rest
  local is_plain = not path:find("[%c\\]") and not text.contains(rest .. "/", "/../")
  if not is_plain or not text.starts_with(real .. "/", self.root .. "/") then
    errors.raise("usage", "%s is outside the project, %s", path, self.root)
  end
  return real == self.root and "." or real:sub(#self.root + 2)
end

---A scenario file or folder by the name that the command line would take for it.
---@param name string
---@return string path relative to the root
function Project:scenario(name)
  local fallback = files.join(SCENARIOS, name)
  for _, path in ipairs { name, fallback, fallback .. ".lua", fallback .. ".json" } do
    if files.kind(self:full(self:inside(path))) then
      return self:inside(path)
    end
  end
  error(errors.new("usage", ("there is no %s; list_scenarios shows what there is"):format(name)))
end

---@param name? string from a model
---@return string[] words
function Project:instance_words(name)
  if name and self.is_attached then
    errors.raise("usage", "the user has attached this server to a game, so no instance is started")
  elseif name and (name:find("[/\\,%c]") or name:lower():find("%.json$")) then
    -- An instance file says which programs to run.
    errors.raise("usage", "an instance is given by its name, which list_scenarios shows")
  end
  return { name and "--instance=" .. name }
end

---@param kind string
---@return string path of a new folder
function Project:new_evidence(kind)
  local base = self:full(self.options.evidence or Evidence.DEFAULT_FOLDER)
  errors.need("make " .. base, files.make_folders(base))
  local prefix = ("%s/%s_%s-"):format(base, os.date("%Y-%m-%d_%H-%M-%S"), kind)
  return errors.need("make a folder in " .. base, host_files.make_unique_folder(prefix))
end

---Starts an mcrun in the root, with the user's options. What it prints never reaches our output.
---@param command string? a subcommand
---@param words string[] which outrank the user's
---@param on_output fun(bytes: string)
---@return Process
function Project:start(command, words, on_output)
  local own = command_line.words(self.options, OWN_OPTIONS)
  local process = Process.new {
    name = "mcrun",
    command = tables.joined({ system.binary(), command }, own, words),
    folder = self.root,
    -- A run for a model is no step of a workflow.
    environment = { GITHUB_ACTIONS = false, GITHUB_STEP_SUMMARY = false },
    on_output = on_output,
  }
  return process
end

return Project
