-- Compiles a scenario of Mod Lab's to Lua that calls the public API.
local Writer = require "mcrun.compile.writer"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local literal = require "mcrun.compile.literal"
local rules = require "mcrun.game.modlab.rules"
local scenario = require "mcrun.compile.modlab.scenario"
local text = require "mcrun.core.text"

local quote = literal.string

local EXTENSION = "_modlab"
local SCREEN_SECONDS = 2

---@param value any from JSON; no string in it is a template
---@return string
local function constant(value)
  if type(value) == "string" then
    return quote(value)
  elseif type(value) == "table" then
    return ("json.decode(%s)"):format(quote(json.encode(value)))
  end
  return literal.value(value)
end

---@param names string[] in the order in which they are written
---@param values table<string, any>
---@return string constructor
local function fields(names, values)
  local parts = {}
  for _, name in ipairs(names) do
    local is_name = name:find("^[%a_][%w_]*$") and load("local " .. name)
    local key = is_name and name or ("[%s]"):format(quote(name))
    parts[#parts + 1] = values[name] ~= nil and ("%s = %s"):format(key, constant(values[name]))
      or nil
  end
  return ("{ %s }"):format(table.concat(parts, ", "))
end

---@param spec table
---@return string constructor with the type first
local function typed(spec)
  local names = { "type" }
  for _, name in ipairs(text.sorted_keys(spec)) do
    names[#names + 1] = name ~= "type" and name or nil
  end
  return fields(names, spec)
end

---@param check string
---@param spec table
---@param options string
---@return string
local function comparison(check, spec, options)
  local name = scenario.COMPARED[spec.type]
  local call = "%s(lab.seen[%s].%s, lab.seen[%s].%s, %s)"
  return call:format(check, quote(spec.before), name, quote(spec.after), name, options)
end

---The call for each type of requirement.
local REQUIREMENTS = {}

function REQUIREMENTS.screen_class(spec)
  return ("assert_screen(%s, { timeout = %d })"):format(quote(spec.equals), SCREEN_SECONDS)
end

function REQUIREMENTS.world_name(spec)
  return ('assert_eq(lab:world().world_name, %s, "the name of the world")'):format(
    quote(spec.equals)
  )
end

function REQUIREMENTS.player_crouching(spec)
  return ('assert_eq(lab:is_crouching(), %s, "whether the player crouches")'):format(spec.equals)
end

function REQUIREMENTS.inventory_conservation(spec)
  local options = fields({ "item", "delta", "before", "after", "components", "pickup" }, {
    item = spec.item_id,
    delta = spec.expected_count_delta,
    before = spec.expected_before_count,
    after = spec.expected_after_count,
    components = spec.expected_component_sha256,
    pickup = spec.pickup_item_id,
  })
  return comparison("assert_conserved", spec, options)
end

function REQUIREMENTS.stationary_entity_impulse(spec)
  local options = fields({ "type", "min", "max", "distance" }, {
    type = spec.entity_id,
    min = spec.minimum_speed,
    max = spec.maximum_speed,
    distance = spec.expected_distance,
  })
  return comparison("assert_impulse", spec, options)
end

---@param writer Writer
---@param step table
local function write_step(writer, step)
  writer:block(
    ("lab:step(%s, %s, function()"):format(quote(step.id), quote(step.from)),
    "end)",
    function()
      for _, spec in ipairs(step.observe or {}) do
        local is_plain = #text.sorted_keys(spec) == 1
        writer:line("lab:observe %s", is_plain and quote(spec.type) or typed(spec))
      end
      local wanted = step.require
      if step.action then
        writer:line("lab:act %s", typed(step.action))
      elseif step.wait then
        writer:line("lab:wait_ticks(%d)", step.wait.count)
      elseif wanted and REQUIREMENTS[wanted.type] then
        writer:line("%s", REQUIREMENTS[wanted.type](wanted))
      elseif wanted then
        writer:line("lab:require %s", typed(wanted))
      end
    end
  )
end

---@param steps table[]
---@return string[] kinds that belong to a mod, quoted
local function needs_of(steps)
  local needs = {}
  for _, step in ipairs(steps) do
    local specs = { observe = step.observe, action = { step.action }, require = { step.require } }
    for section, list in pairs(specs) do
      for _, spec in ipairs(list) do
        needs[quote(section .. " " .. spec.type)] = not scenario.is_built_in(section, spec.type)
          or nil
      end
    end
  end
  return text.sorted_keys(needs)
end

---@param writer Writer
---@param read table
---@param has_extension boolean
local function write_beginning(writer, read, has_extension)
  if not read.fixture then
    return writer:line("local lab = modlab.begin()")
  end
  writer:block("local lab = modlab.begin {", "}", function()
    writer:line("fixture = %s,", quote(read.fixture))
    writer:line("mod = %s,", quote(read.runtime.mod_id))
    writer:line("version = %s,", quote(read.runtime.mod_version))
    writer:line("sha256 = %s,", quote(read.runtime.artifact_sha256))
    writer:line("keyframes = %d,", read.limits.max_keyframes)
    writer:line("cleanup = %s,", quote(read.cleanup))
    local needs = needs_of(read.steps)
    if needs[1] then
      writer:line("needs = { %s },", table.concat(needs, ", "))
    end
    if needs[1] and has_extension then
      writer:line("kinds = require %s,", quote(EXTENSION))
    end
  end)
end

---@param document table
---@param source string its text
---@param path string
---@return string lua
return function(document, source, path)
  rules.refuse_repeated_keys(source, path)
  local has_extension = files.kind(files.join(files.folder_of(path), EXTENSION .. ".lua")) ~= nil
  local read, writer = scenario.read(document, path, has_extension), Writer.new()
  local seconds = read.limits.wall_seconds
  local options = seconds and ("{ timeout = %d }, "):format(seconds) or ""
  writer:block(("test(%s, %sfunction()"):format(quote(read.id), options), "end)", function()
    write_beginning(writer, read, has_extension)
    for _, step in ipairs(read.steps) do
      write_step(writer, step)
    end
  end)
  return writer:text()
end
