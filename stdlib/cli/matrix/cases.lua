-- Reads a file of cases, and finds its mistakes before anything runs.
local clients = require "mcrun.game.client"
local detect = require "mcrun.game.detect"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local mods = require "mcrun.game.mods"
local planner = require "mcrun.game.plan"
local preparation = require "mcrun.game.preparation"
local scenarios = require "mcrun.cli.scenarios"
local schema = require "mcrun.core.schema"
local text = require "mcrun.core.text"

local cases = {}

local LONGEST_NAME = 200
local REPORTS = {
  ["junit.xml"] = true,
  ["matrix-summary.md"] = true,
  ["report.html"] = true,
  ["results.json"] = true,
  ["summary.md"] = true,
  ["timeline.jsonl"] = true,
}

---@class Case
---@field name string
---@field instance string as it is written
---@field instance_file string or a name, for one that is not under the root
---@field scenario string as it is written
---@field scenario_file string
---@field mods {path: string, side: string}[]
---@field expectFail? boolean
---@field note? string

---The name becomes a folder in the evidence, and must not lead out of it.
---@type Rule
local function name_rule(value, place)
  local name = schema.label(value, place)
  if not name:find("^[^.%s]") or name:find("[/\\:%c]") or #name > LONGEST_NAME then
    schema.mismatch(value, place, "a name for a folder, without / \\ : or a leading dot")
  elseif REPORTS[name:lower()] then
    schema.refuse(place, "'%s' is the name of a report", name)
  end
  return name
end

---@param root string
---@return Rule
local function case_rule(root)
  local path = schema.path(root)
  local object = schema.object {
    name = name_rule,
    instance = schema.or_blank(schema.label),
    scenario = schema.or_blank(schema.string),
    serverMods = schema.list_or_one(path),
    clientMods = schema.list_or_one(path),
    expectFail = schema.boolean,
    note = schema.label,
  }
  return function(value, place)
    local case = object(value, place)
    for _, key in ipairs { "name", "instance", "scenario" } do
      if not case[key] then
        schema.refuse(place, "'%s' is missing", key)
      end
    end
    local is_path = case.instance:find("[/\\]") or case.instance:lower():find("%.json$")
    local file =
      path(is_path and case.instance or ("instances/%s.json"):format(case.instance), place)
    case.instance_file = (is_path or files.kind(file)) and file or case.instance
    case.scenario_file, case.mods = path(case.scenario, place), {}
    for _, side in ipairs { "server", "client" } do
      for _, jar in ipairs(case[side .. "Mods"] or {}) do
        table.insert(case.mods, { path = jar, side = side })
      end
    end
    return case
  end
end

---@param path string
---@return string root the nearest folder above it that has instances/ or mcrun.json, else ours
local function root_of(path)
  local folder = files.real_path(files.folder_of(path))
  while folder and files.parent_of(folder) do
    if files.kind(folder .. "/instances") == "folder" or files.kind(folder .. "/mcrun.json") then
      return folder
    end
    folder = files.folder_of(folder)
  end
  return errors.need("find the current folder", files.real_path("."))
end

---@param path string
---@return Case[]
function cases.read(path)
  local rule = schema.object { cases = schema.list(case_rule(root_of(path))) }
  local list, names = rule(json.read_file(path), path).cases, {}
  if not list or not list[1] then
    schema.refuse(path, 'there are no cases; the file is { "cases": [ ... ] }')
  end
  for _, case in ipairs(list) do
    if names[case.name:lower()] then
      schema.refuse(path, "two cases are named '%s', letter case aside", case.name)
    end
    names[case.name:lower()] = true
  end
  return list
end

---Where the loader is not known yet, the case's own run will find a jar that does not fit.
---@param case Case
---@param plan GamePlan
local function check_jars(case, plan)
  local instance = plan.instance --[[@as Instance]]
  local server = plan.has_server and (instance.loader and instance or detect.server(instance.dir))
  local loaders = {
    server = server and server.loader or nil,
    client = clients.loader(instance, plan.client_mode),
    gameVersion = server and server.gameVersion or nil,
  }
  local is_unknown = {
    server = plan.has_server and not loaders.server,
    client = plan.has_real_client and not loaders.client,
  }
  local requests = {}
  for _, given in ipairs(case.mods) do
    for _, path in ipairs(preparation.expand(given.path)) do
      mods.read(path, loaders[given.side])
      requests[#requests + 1] = not is_unknown[given.side] and { path = path, side = given.side }
        or nil
    end
  end
  mods.assign(requests, loaders)
end

---@param case Case
---@param options Options
local function check_case(case, options)
  local plan = planner(options, case.instance_file)(".")
  for _, file in ipairs(scenarios.find { { path = case.scenario_file } }) do
    scenarios.load(file)
  end
  -- An instance's own commands may yet make the jars.
  if not plan.instance.build and not plan.instance.prepare then
    check_jars(case, plan)
  end
end

---Raises with the mistakes of all the cases, so that one reading corrects them.
---@param list Case[]
---@param options Options
function cases.check(list, options)
  local mistakes = {}
  for _, case in ipairs(list) do
    local _, failure = xpcall(check_case, errors.catch, case, options)
    if failure and failure.kind ~= "usage" then
      error(failure)
    end
    mistakes[#mistakes + 1] = failure and ("%s: %s"):format(case.name, failure.message)
  end
  if mistakes[1] then
    errors.raise("usage", "no case was run:\n%s", text.indent(table.concat(mistakes, "\n"), "  "))
  end
end

return cases
