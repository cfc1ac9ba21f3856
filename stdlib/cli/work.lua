-- What a run has to do: each scenario file, on each instance.
local instances = require "mcrun.game.instance"
local members = require "mcrun.game.members"
local planner = require "mcrun.game.plan"
local scenarios = require "mcrun.cli.scenarios"

local work = {}

---@class WorkItem
---@field file ScenarioFile
---@field plan GamePlan
---@field instance_name? string as --instance gave it

---@param plan GamePlan
---@return (Instance|MemberSettings)[] parts its instance, and the members of that if it is a network
function work.parts(plan)
  return { plan.instance, table.unpack(plan.instance and plan.instance.members or {}) }
end

---Loads the instances.
---@param found ScenarioFile[]
---@param options Options
---@return WorkItem[]
function work.plan(found, options)
  local items, names = {}, instances.names_in(options.instance)
  for _, name in ipairs(names[1] and names or { false }) do
    local plan_for = planner(options, name or nil)
    for _, file in ipairs(found) do
      local plan = plan_for(file.path)
      for _, part in ipairs(options.no_build and work.parts(plan) or {}) do
        part.build = nil
      end
      items[#items + 1] = { file = file, plan = plan, instance_name = name or nil }
    end
  end
  return items
end

---Loads every file and instance before anything starts, so that a slip costs no waiting.
---@param options Options
---@return WorkItem[]
function work.load(options)
  local found = scenarios.find(options.targets)
  for _, file in ipairs(found) do
    scenarios.load(file)
  end
  return work.plan(found, options)
end

---@param items WorkItem[]
---@return GamePlan[] plans each one once
function work.plans(items)
  local plans, is_listed = {}, {}
  for _, item in ipairs(items) do
    plans[#plans + 1] = not is_listed[item.plan] and item.plan or nil
    is_listed[item.plan] = true
  end
  return plans
end

---@param plan GamePlan
---@return string? reason why there cannot be several of this game at once
function work.why_only_one(plan)
  local instance = plan.instance
  if not instance then
    return not plan.missing and "this run is " .. plan.label or nil
  end
  for _, member in ipairs(members.of(plan)) do
    if member.is_attached then
      return ("%s of %s is attached"):format(member.id, instance.name)
    end
  end
  if instance.modlab and instance.modlab.identity then
    return ("%s names one running client"):format(instance.name)
  elseif instance.up or instance.down then
    return ("%s is brought up by its own command"):format(instance.name)
  elseif plan.bedrock then
    return ("the games of %s work in place, in Be.D.D.'s folders"):format(instance.name)
  elseif plan.has_server and instance.start then
    return ("%s has a 'start', so its server works in place"):format(instance.name)
  elseif plan.has_real_client then
    local client = instance.client or {}
    local is_copied = plan.client_mode == "standalone" and (client.version or client.gameDir)
    return not is_copied
        and ("the %s client of %s works in place"):format(plan.client_mode, instance.name)
      or nil
  end
end

return work
