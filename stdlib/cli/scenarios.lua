-- From the names on the command line to scenario files that are ready to run.
local Evidence = require "mcrun.report.evidence"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local loader = require "mcrun.api.loader"
local text = require "mcrun.core.text"

local scenarios = {}

local FALLBACK_FOLDER = "scenarios"
local LONGEST_DESCRIPTION = 120
local NOT_SCENARIOS = {
  ["mcrun.json"] = true,
  ["results.json"] = true,
  ["package.json"] = true,
  ["package-lock.json"] = true,
  instances = true,
  node_modules = true,
  [Evidence.DEFAULT_FOLDER] = true,
}

---@class ScenarioFile
---@field path string
---@field is_json? boolean
---@field source? string Lua, once it is loaded
---@field chunk? function until its first run takes it
---@field globals? table the chunk's environment, still empty

---@param path string
---@return "lua"|"json"|nil
local function language_of(path)
  local extension = path:lower():match("%.(%l+)$")
  return (extension == "lua" or extension == "json") and extension or nil
end

---@param name string
---@return string path
local function locate(name)
  local fallback = files.join(FALLBACK_FOLDER, name)
  for _, path in ipairs { name, fallback, fallback .. ".lua", fallback .. ".json" } do
    if files.kind(path) then
      return path
    end
  end
  local nearby = {}
  for _, command in ipairs(command_line.command_names()) do
    nearby[command] = not name:find("[./]") or nil
  end
  for _, folder in ipairs { files.folder_of(name), files.folder_of(fallback) } do
    for _, entry in ipairs(files.list(folder) or {}) do
      nearby[entry] = true
    end
  end
  error(
    errors.new(
      "usage",
      ("there is no %s%s"):format(name, text.suggestion(files.name_of(name), nearby))
    )
  )
end

---@param folder string
---@param found ScenarioFile[]
---@param visited table<string, true> real paths, since links can form a loop
local function search(folder, found, visited)
  local names, problem = files.list(folder)
  if not names then
    error(errors.new("usage", ("cannot read %s: %s"):format(folder, problem)))
  end
  visited[files.real_path(folder)] = true
  for _, name in ipairs(names) do
    local path = files.join(folder, name)
    local is_candidate = not name:find("^[_.]") and not NOT_SCENARIOS[name]
    if is_candidate and files.kind(path) == "folder" then
      if not visited[files.real_path(path)] then
        search(path, found, visited)
      end
    elseif is_candidate and language_of(name) then
      found[#found + 1] = { path = path, is_json = language_of(name) == "json" }
    end
  end
end

---@param targets {path: string, is_json?: boolean}[]
---@return ScenarioFile[]
function scenarios.find(targets)
  local found = {}
  if #targets == 0 then
    errors.raise(
      "usage",
      "name a scenario file or folder; 'mcrun init' writes a first one, and --help has more"
    )
  end
  for _, target in ipairs(targets) do
    local path = target.path == "-" and "-" or locate(target.path)
    if files.kind(path) == "folder" and not target.is_json then
      search(path, found, {})
    elseif target.is_json or path == "-" or language_of(path) then
      found[#found + 1] = { path = path, is_json = target.is_json or language_of(path) ~= "lua" }
    else
      errors.raise("usage", "%s is neither .lua nor .json; --json runs any file as JSON", path)
    end
  end
  if #found == 0 then
    errors.raise("usage", "no .lua or .json scenario is in %s", targets[1].path)
  end
  return found
end

---What a file says of itself: its opening comment, or in JSON its description or name.
---@param file ScenarioFile
---@return string? line
function scenarios.describe(file)
  local is_read, source = pcall(files.read_text, file.path)
  local said = is_read and not file.is_json and source:match("^%s*%-%-+ *(.*)")
  if is_read and file.is_json then
    local is_parsed, scenario = pcall(json.read_as_written, source, file.path)
    said = is_parsed and json.is_object(scenario) and (scenario.description or scenario.name)
  end
  local line = type(said) == "string" and said:match("^[^\r\n]+")
  return line and text.printable(text.shorten(line, LONGEST_DESCRIPTION)) or nil
end

---@param file ScenarioFile loaded
---@return function chunk, table globals still empty
local function instantiate(file)
  local globals = {}
  local chunk, problem
  if file.is_json then
    -- No "@": its lines are not the author's, who is told the step instead.
    chunk, problem = load(file.source, "=compiled " .. file.path, "t", globals)
  else
    chunk, problem = loader.load(file.source, file.path, globals)
  end
  return chunk or error(errors.new("usage", tostring(problem))), globals
end

---Reads and compiles a file. What is wrong with it is a usage error.
---@param file ScenarioFile
function scenarios.load(file)
  local source = files.read_text(file.path)
  file.path = file.path == "-" and "stdin" or file.path
  file.source = file.is_json and require("mcrun.compile")(source, file.path) or source
  file.chunk, file.globals = instantiate(file)
end

---A file's code in an environment that no other run of it has had.
---@param file ScenarioFile loaded
---@return function chunk, table globals still empty
function scenarios.take(file)
  local chunk, globals = file.chunk, file.globals
  file.chunk, file.globals = nil, nil
  if chunk and globals then
    return chunk, globals
  end
  return instantiate(file)
end

return scenarios
