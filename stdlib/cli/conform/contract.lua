-- What each route must do, beyond the shapes in the spec.
local spec = require "mcrun.cli.conform.spec"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local contract = {}

---The route comes first in the table. It has either `does` and `run`, or `why_not`.
---@class Check
---@field [1] string
---@field side? "server"|"client" if it is not for both
---@field does? string what passing shows
---@field why_not? string why its behaviour is not checked
---@field run? fun(it: Subject, stage: Stage)
---@field sample? table|fun(stage: Stage, it: Subject): table a sound request, to be spoilt
---@field only_reads? boolean
---@field works_in_menu? boolean
---@field is_off_limits? boolean no request at all may be sent

---A check comes after those of the routes that it relies on.
---@type Check[]
local CHECKS = {}
for _, subject in ipairs { "basics", "world", "player", "hands", "senses", "keyboard" } do
  tables.append(CHECKS, (require("mcrun.cli.conform.checks." .. subject)))
end

---@param path string
---@param kind string
---@return Check
function contract.find(path, kind)
  for _, check in ipairs(CHECKS) do
    if check[1] == path and (check.side or kind) == kind then
      return check
    end
  end
  return { path, why_not = "the contract has no check of what it does", is_off_limits = true }
end

---Every route that the spec describes for a side, or that the side declares.
---@param subject Subject
---@return string[]
function contract.order(subject)
  local paths, is_listed = {}, {}
  local function list(path)
    local belongs = subject.declared[path] or spec.operation(path, subject.kind)
    paths[#paths + 1] = belongs and not is_listed[path] and path or nil
    is_listed[path] = true
  end
  for _, check in ipairs(CHECKS) do
    list(check[1])
  end
  for _, others in ipairs { spec.paths, subject.declared } do
    for _, path in ipairs(text.sorted_keys(others)) do
      list(path)
    end
  end
  return paths
end

return contract
