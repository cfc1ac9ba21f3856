-- Reads a JSON scenario, MCModsDevBridge's format with our additions, and refuses every mistake
-- that can be seen without a game.
local json = require "mcrun.core.json"
local regex = require "mcrun.host.regex"
local schema = require "mcrun.core.schema"
local template = require "mcrun.core.template"
local text = require "mcrun.core.text"
local traits = require "mcrun.test.traits"
local url = require "mcrun.game.url"

local scenario = {}

---@class JsonStep
---@field place string for messages at load
---@field from string such as "smoke.json: step 2"
---@field id? string
---@field note? string
---@field target? string
---@field method? string
---@field path? string
---@field body? any
---@field waitMs? number
---@field retry? {times?: integer, intervalMs?: number}
---@field expect? table<string, any>
---@field save? Pairs
---@field timeoutMs? number
---@field holdMs? number
---@field ticks? integer
---@field timeoutTicks? integer
---@field since? string
---@field screenshot? string
---@field baseline? table how to compare that
---@field is_marked? boolean a later step's `since` names it

---@class JsonScenario
---@field name? string
---@field isolate? string
---@field tags? string[]
---@field requires? string[]
---@field setup? JsonStep[]
---@field steps JsonStep[]
---@field cleanup? JsonStep[]
---@field uses_variables boolean
---@field uses_marks boolean

scenario.SECTIONS = { "setup", "steps", "cleanup" }

local SECTION_NOUNS = { setup = "setup step", steps = "step", cleanup = "cleanup step" }

local milliseconds = schema.number(0, 86400000)
local status = schema.number(0, 599, true)
local ticks = schema.number(1, 1 << 30, true)
local any_number = schema.number(-math.huge, math.huge)

---@type Rule
local function writable(value, place)
  if type(value) ~= "string" and not pcall(json.encode, value) then
    schema.refuse(place, "NaN and Infinity are not JSON")
  end
  return value
end

---@type Rule
local function needle(value, place)
  if value == "" then
    schema.refuse(place, "an empty text is part of every reply")
  end
  return type(value) == "boolean" and (value and "True" or "False") or schema.label(value, place)
end

---@type Rule
local function number_or_variable(value, place)
  return type(value) == "string" and template.has_variables(value) and value
    or any_number(value, place)
end

---@type Rule
local function pattern(value, place)
  local without_variables = template.fill(schema.string(value, place), function()
    return "x"
  end)
  local compiled, problem = regex.compile(without_variables)
  return compiled and value or schema.refuse(place, "bad pattern: %s", problem)
end

local near_object = schema.object { value = number_or_variable, tolerance = schema.number(0, 1e9) }

---@type Rule
local function near(value, place)
  if json.is_array(value) and #value == 2 then
    value = { value = value[1], tolerance = value[2] }
  end
  local found = json.is_object(value) and near_object(value, place) or {}
  return found.value and found.tolerance and found
    or schema.mismatch(value, place, "[value, tolerance]")
end

---@type Rule
local function path(value, place)
  if schema.string(value, place):find("^[^/?]") then
    schema.refuse(place, "a path begins with '/'; did you mean '/%s'?", value)
  end
  return text.starts_with(value, "/") and value or "/" .. value
end

scenario.EXPECT_RULES = {
  status = status,
  statusIn = schema.list_or_one(status),
  text = schema.list_or_one(needle),
  textNot = schema.list_or_one(needle),
  contains = schema.pairs(writable),
  notContains = schema.pairs(writable),
  json = schema.pairs(writable),
  equals = schema.pairs(writable),
  matches = schema.pairs(pattern),
  near = schema.pairs(near),
  gt = schema.pairs(number_or_variable),
  lt = schema.pairs(number_or_variable),
}

local rectangle = schema.list(schema.number(0, 1 << 24, true))
local baseline_fields = schema.object {
  threshold = schema.number(0, 0.999),
  maxPixels = schema.number(0, 1 << 30, true),
  region = rectangle,
  mask = schema.list(rectangle),
}

---@type Rule
local function baseline_rule(value, place)
  if type(value) == "boolean" then
    return value and {} or nil
  end
  return baseline_fields(value, place)
end

scenario.STEP_RULES = {
  id = schema.label,
  note = schema.anything,
  player = schema.anything,
  target = schema.choice("server", "client"),
  method = schema.choice(table.unpack(text.sorted_keys(url.METHODS))),
  path = path,
  body = writable,
  waitMs = milliseconds,
  retry = schema.object { times = schema.number(-1, 1000000, true), intervalMs = milliseconds },
  expect = schema.object(scenario.EXPECT_RULES),
  save = schema.pairs(schema.string),
  timeoutMs = milliseconds,
  holdMs = milliseconds,
  ticks = ticks,
  timeoutTicks = ticks,
  since = schema.label,
  screenshot = schema.label,
  baseline = baseline_rule,
}

local step_fields = schema.object(scenario.STEP_RULES)

---@type Rule
local function step_rule(value, place)
  local step = step_fields(value, place)
  step.place = place
  if step.expect and step.expect.statusIn and #step.expect.statusIn == 0 then
    schema.refuse(place, "'statusIn' is empty")
  elseif step.retry and (step.timeoutMs or step.timeoutTicks) then
    local other = step.timeoutMs and "timeoutMs" or "timeoutTicks"
    schema.refuse(place, "'retry' and '%s' both say when to give up; keep one", other)
  elseif step.baseline and not step.screenshot then
    schema.refuse(place, "'baseline' needs a 'screenshot' to compare")
  elseif
    not step.path
    and (
      not (step.screenshot or step.ticks)
      or step.expect
      or step.body
      or step.save
      or step.timeoutTicks
    )
  then
    schema.refuse(place, "'path' is missing")
  end
  return step
end

---One word or a list of them, each of which `test` has to take.
---@param option "tags"|"requires"
---@return Rule
local function words_for(option)
  return schema.list_or_one(function(value, place)
    local given = { [option] = schema.string(value, place) }
    local is_good, failure = pcall(traits.read, given, traits.NONE, "a scenario")
    return is_good and value or schema.refuse(place, "%s", tostring(failure))
  end)
end

---@param name string the file's
---@return Rule
local function scenario_rule(name)
  local rules = { name = schema.label, player = schema.anything }
  rules.isolate = schema.choice("player", "server")
  rules.tags, rules.requires = words_for("tags"), words_for("requires")
  for section, noun in pairs(SECTION_NOUNS) do
    rules[section] = schema.list(step_rule, function(step, index)
      local id = type(step) == "table" and type(step.id) == "string" and step.id
      return ("%s: %s %d%s"):format(name, noun, index, id and " (" .. id .. ")" or "")
    end)
  end
  return schema.object(rules)
end

---Calls `visit` with every string in a value, keys included, that holds a variable.
---@param value any
---@param visit fun(content: string)
local function each_template(value, visit)
  if type(value) == "table" then
    for key, member in pairs(value) do
      each_template(key, visit)
      each_template(member, visit)
    end
  elseif type(value) == "string" and template.has_variables(value) then
    visit(value)
  end
end

---@param step JsonStep
---@param known table<string, true> which gains what the step saves
---@return boolean uses_variables
local function check_variables(step, known)
  local uses_variables = step.save ~= nil
  each_template({ step.path, step.body, step.expect, step.screenshot }, function(content)
    for name in template.names(content) do
      uses_variables = true
      if not known[name] and not name:find("^params%..") then
        schema.refuse(step.place, "unknown variable {{%s}}%s", name, text.suggestion(name, known))
      end
    end
  end)
  for _, saved in ipairs(step.save or {}) do
    if saved.key == "player" or not saved.key:find("^[%a_][%w_-]*$") then
      schema.refuse(step.place .. ", save", "'%s' cannot be a variable's name", saved.key)
    end
    known[saved.key] = true
  end
  return uses_variables
end

---@param step JsonStep
---@param earlier table<string, JsonStep> by id
local function check_since(step, earlier)
  local route = url.route(step.path or "")
  if not route:find("^/%l+/tail$") then
    schema.refuse(step.place, "'since' works on the routes that end in /tail")
  elseif not earlier[step.since] then
    local message = "'since' names no earlier step: '%s'%s"
    schema.refuse(step.place, message, step.since, text.suggestion(step.since, earlier))
  end
  earlier[step.since].is_marked = true
end

---@param source string
---@param name string the file's
---@return JsonScenario
function scenario.read(source, name)
  local document = json.read_as_written(source, name)
  if json.is_object(document) and document.cases and not document.steps then
    schema.refuse(name, "this is a file of cases, which 'mcrun matrix' runs")
  end
  local read = scenario_rule(name)(document, name)
  if not read.steps or #read.steps == 0 then
    schema.refuse(name, "there are no steps")
  end
  local variables, earlier = { player = true }, {}
  local may_have_variables = text.contains(source, "{{") or text.contains(source, "\\u007")
  for _, section in ipairs(scenario.SECTIONS) do
    for index, step in ipairs(read[section] or {}) do
      step.from = ("%s: %s %d"):format(name, SECTION_NOUNS[section], index)
      if may_have_variables or step.save then
        read.uses_variables = check_variables(step, variables) or read.uses_variables
      end
      if step.since then
        check_since(step, earlier)
        read.uses_marks = true
      end
      if step.id then
        earlier[step.id] = step
      end
    end
  end
  return read
end

return scenario
