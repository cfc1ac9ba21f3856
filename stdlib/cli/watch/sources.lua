-- A look at every file whose change calls for another run.
--
-- Files are compared by their stamps, not followed by the system's notifications. So it does not
-- matter how an editor saves, and it works on folders that are shared with a container or a VM.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local loader = require "mcrun.api.loader"
local preparation = require "mcrun.game.preparation"
local scenarios = require "mcrun.cli.scenarios"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local work = require "mcrun.cli.work"
local workspace = require "mcrun.game.workspace"

---Where build tools write, and where the games do that they start.
local BUILD_FOLDERS = { "build", "target", "out", "bin", "dist" }
local OUTPUT_FOLDERS = { "run", "runs", table.unpack(BUILD_FOLDERS) }
---What editors put beside a file while they save it.
local TRANSIENT_NAMES = { "^[.#]", "~$", "%.tmp$", "%.sw%l$", "___jb_%l+___$", "^4913$" }
local NOTHING = "%f[a]b"

---@class Sources
---@field stamps table<string, string> by real path
---@field readers table<string, ScenarioFile[]> the scenarios that a file is, or is a helper of
---@field authored table<string, true> what people write, and tools as a rule do not
---@field package built table<string, true> the jars and folders that a `build` writes
---@field builds integer how many such commands a run has
---@field plans GamePlan[]
---@field problem? string why some files cannot be seen
---@field private evidence string
local Sources = {}
Sources.__index = Sources

---@private
---@param path string
---@return boolean
function Sources:is_noise(path)
  local name = files.name_of(path)
  for _, pattern in ipairs(TRANSIENT_NAMES) do
    if name:find(pattern) then
      return true
    end
  end
  return text.starts_with(path, self.evidence .. "/")
end

---@package
---@param path string a file or a folder, which need not exist
---@param marks? table<string, true> gets each file's path too
---@param skipped? string[]
function Sources:add(path, marks, skipped)
  local real = files.real_path(path)
  if not real then
    return
  end
  local stamps, problem = files.stamps(real, skipped)
  self.problem = self.problem or problem
  for file, stamp in pairs(stamps or {}) do
    if file == real or not self:is_noise(file) then
      self.stamps[file] = stamp
      if marks then
        marks[file] = true
      end
    end
  end
end

---@package
---@param patterns? string[]
---@param marks? table<string, true>
function Sources:add_matches(patterns, marks)
  for _, pattern in ipairs(patterns or {}) do
    local has_matches, paths = pcall(preparation.expand, pattern)
    for _, path in ipairs(has_matches and paths or {}) do
      self:add(path, marks)
    end
  end
end

---@package
---@param file ScenarioFile
function Sources:add_scenario(file)
  local folder, parts = files.folder_of(file.path), { [file.path] = true }
  loader.mentions(files.read(file.path) or "", folder, NOTHING, parts)
  for part in pairs(parts) do
    local path = files.real_path(part) or part
    if not self.readers[path] then
      self.readers[path] = {}
      self:add(path, self.authored)
    end
    table.insert(self.readers[path], file)
  end
end

---Those that choose the instance. They are watched even while one of them is wrong.
---@package
---@param folder string
function Sources:add_settings(folder)
  self:add(files.join(instances.find_project(folder) or ".", "mcrun.json"), self.authored)
  for _, path in pairs(instances.registered(folder)) do
    self:add(path, self.authored)
  end
end

---What a build reads: the project, without what it and its subprojects write.
---@package
---@param instance Instance
function Sources:add_project(instance)
  local root = files.real_path(instance.root) or instance.root
  local skipped, source_folders = workspace.left_out(root, OUTPUT_FOLDERS), { "src" }
  for _, name in ipairs(files.list(root) or {}) do
    if name:find("^%.") then
      table.insert(skipped, name)
    elseif name ~= "src" and files.kind(files.join(root, name)) == "folder" then
      table.insert(source_folders, name .. "/src")
      for _, output in ipairs { ".gradle", "node_modules", table.unpack(OUTPUT_FOLDERS) } do
        table.insert(skipped, name .. "/" .. output)
      end
    end
  end
  for _, folder in ipairs { files.cache_folder(), instance.dir and files.real_path(instance.dir) } do
    skipped[#skipped + 1] = text.starts_with(folder, root .. "/") and folder:sub(#root + 2) or nil
  end
  self:add(root, nil, skipped)
  for _, name in ipairs(BUILD_FOLDERS) do
    self.built[files.join(root, name)] = true
  end
  for _, folder in ipairs(source_folders) do
    self:add(files.join(root, folder), self.authored, { "generated" })
  end
end

---@package
---@param instance Instance or a member of a network
---@param jar_marks? table<string, true>
---@param input_marks? table<string, true> for packs and other files
function Sources:add_part(instance, jar_marks, input_marks)
  self:add(instance.file, self.authored)
  self:add_matches(instance.mods, jar_marks)
  self:add_matches(instance.datapacks, input_marks)
  for _, file in ipairs(instance.files or {}) do
    self:add(file.value, input_marks)
  end
  if instance.start then
    -- A game that works in place keeps writing to the rest of its folder.
    self:add_matches({ instance.dir .. "/mods/*.jar", instance.dir .. "/plugins/*.jar" }, jar_marks)
  elseif instance.dir then
    self:add(instance.dir, nil, workspace.left_out(instance.dir, { "libraries" }))
  end
end

---@package
---@param plan GamePlan
function Sources:add_game(plan)
  local commands = {}
  for _, part in ipairs(work.parts(plan)) do
    local command = part.build and table.concat({ part.root, table.unpack(part.build) }, "\0")
    if command and not commands[command] then
      self.builds, commands[command] = self.builds + 1, true
      self:add_project(part)
    end
  end
  local jar_marks = next(commands) and self.built
  local input_marks = not next(commands) and self.authored or nil
  for _, part in ipairs(work.parts(plan)) do
    self:add_part(part, jar_marks, input_marks)
  end
  for _, mod in ipairs(plan.mods or {}) do
    self:add_matches({ mod.path }, jar_marks)
  end
  self:add_matches(plan.datapacks, input_marks)
  if plan.has_real_client then
    local is_known, paths =
      pcall(require("mcrun.game.client").sources, plan.instance, plan.client_mode)
    self:add_matches(is_known and paths or {})
  end
end

---Never fails for what is wrong with the files: the run will say that.
---@param options Options
---@param evidence string the real path of the runs' folder
---@param earlier? Sources stands in for an instance that cannot be loaded just now
---@return Sources
function Sources.look(options, evidence, earlier)
  local self = { stamps = {}, readers = {}, authored = {}, built = {}, builds = 0 }
  self.evidence = evidence
  setmetatable(self, Sources)
  local found, folders = {}, {}
  for _, target in ipairs(options.targets) do
    local is_there, some = pcall(scenarios.find, { target })
    tables.append(found, is_there and some or nil)
  end
  for _, file in ipairs(found) do
    folders[files.folder_of(file.path)] = true
    self:add_scenario(file)
  end
  for folder in pairs(folders) do
    self:add_settings(folder)
  end
  if options.instance and files.kind(options.instance) == "file" then
    self:add(options.instance, self.authored)
  end
  local is_planned, items = xpcall(work.plan, errors.catch, found, options)
  self.plans = is_planned and found[1] and work.plans(items) or earlier and earlier.plans or {}
  for _, plan in ipairs(self.plans) do
    if plan.instance then
      self:add_game(plan)
    end
  end
  return self
end

---@param path string
---@return boolean
function Sources:is_built(path)
  local folder = files.folder_of(path)
  return self.built[path] or folder ~= path and self:is_built(folder)
end

---@param later Sources
---@return string[] paths that are new, gone or changed in it
function Sources:differences(later)
  local paths = {}
  for path, stamp in pairs(later.stamps) do
    paths[#paths + 1] = stamp ~= self.stamps[path] and path or nil
  end
  for path in pairs(self.stamps) do
    paths[#paths + 1] = not later.stamps[path] and path or nil
  end
  table.sort(paths)
  return paths
end

return Sources
