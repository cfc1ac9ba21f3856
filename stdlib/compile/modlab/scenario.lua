-- Reads Mod Lab's scenario files, of version 1 and 2.
local json = require "mcrun.core.json"
local rules = require "mcrun.game.modlab.rules"
local schema = require "mcrun.core.schema"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local scenario = {}

local integer, record = rules.integer, rules.record

local MOST_STEPS, MOST_OBSERVATIONS, MOST_SECONDS, MOST_ITEMS = 64, 8, 600, 4096
local ACROSS, UP = integer(-30000000, 30000000), integer(-64, 319)
local PIXEL, SPEED = integer(0, 8191), schema.number(0, 4)
local AT_BLOCK = { x = ACROSS, y = UP, z = ACROSS, block_id = rules.registry_id }
local SECTIONS = { "observe", "action", "wait", "require" }
local PLAIN_OBSERVATIONS = { world = true, player = true, screen = true, frame = true }

---The fields that each type must have, and those that it may have. Any other type is a mod's.
local TYPES = {
  observe = {
    server_tick = {},
    player_inventory = {},
    screen_slots = {},
    block_entity_inventory = { { x = ACROSS, y = UP, z = ACROSS } },
    ground_entities = { { radius = integer(1, 16) } },
  },
  action = {
    press_key = { { key = schema.choice("Enter", "Escape", "E", "Tab", "B") } },
    click = { { x = PIXEL, y = PIXEL } },
    click_button_index = { { index = integer(0, 20) } },
    use_item = {},
    select_hotbar = { { slot = integer(0, 8), item = rules.registry_id } },
    use_selected_item = { { item = rules.registry_id } },
    drop_selected = { { count = integer(1, 64) } },
    aim_at_block = { AT_BLOCK },
    use_item_at_block = { AT_BLOCK },
    set_crouch = { { pressed = schema.boolean } },
    set_forward = { { pressed = schema.boolean } },
    capture_animation = {
      { seconds = integer(2, 10), sample_every = integer(20, 60), require_motion = schema.boolean },
    },
  },
  require = {
    screen_class = { { equals = rules.words } },
    world_name = { { equals = rules.words } },
    player_crouching = { { equals = schema.boolean } },
    inventory_conservation = {
      {
        before = rules.id,
        after = rules.id,
        item_id = rules.registry_id,
        expected_count_delta = integer(-MOST_ITEMS, MOST_ITEMS),
      },
      {
        expected_before_count = integer(0, MOST_ITEMS),
        expected_after_count = integer(0, MOST_ITEMS),
        expected_component_sha256 = rules.hash,
        pickup_item_id = rules.registry_id,
      },
    },
    stationary_entity_impulse = {
      {
        before = rules.id,
        after = rules.id,
        entity_id = rules.registry_id,
        minimum_speed = SPEED,
        maximum_speed = SPEED,
      },
      { expected_distance = schema.number(0.1, 16) },
    },
  },
}

---What a requirement compares.
scenario.COMPARED =
  { inventory_conservation = "player_inventory", stationary_entity_impulse = "ground_entities" }

---@param section string
---@param name string
---@return boolean
function scenario.is_built_in(section, name)
  return TYPES[section][name] ~= nil or section == "observe" and PLAIN_OBSERVATIONS[name] ~= nil
end

---@param section string
---@param has_extension boolean without one, what is nearly a known type is taken for a slip
---@return Rule
local function typed(section, has_extension)
  return function(value, place)
    if section == "observe" and type(value) == "string" then
      value = { type = value }
    elseif not json.is_object(value) then
      schema.mismatch(value, place, "an object")
    end
    local name =
      rules.name(value.type or schema.refuse(place, "'type' is missing"), place .. ", type")
    if scenario.is_built_in(section, name) then
      local required, optional = table.unpack(TYPES[section][name] or {})
      return record(tables.merge({ type = schema.string }, required), optional)(value, place)
    end
    local known =
      tables.merge({}, TYPES[section], section == "observe" and PLAIN_OBSERVATIONS or nil)
    local hint = not has_extension and text.suggestion(name, known) or ""
    if hint ~= "" then
      schema.refuse(place, "unknown type '%s'%s", name, hint)
    elseif not pcall(json.encode, value) then
      schema.refuse(place, "a number is not finite")
    end
    return value
  end
end

---@param element any
---@param index integer
---@param place string
---@return string
local function place_of_step(element, index, place)
  local id = json.is_object(element) and type(element.id) == "string" and element.id
  return ("%s %d%s"):format(place:sub(1, -2), index, id and " (" .. id .. ")" or "")
end

---@param has_extension boolean
---@return Rule
local function step_rule(has_extension)
  local fields = record({ id = rules.id }, {
    observe = rules.list(typed("observe", has_extension), 1, MOST_OBSERVATIONS),
    action = typed("action", has_extension),
    wait = record { type = schema.choice("ticks"), count = integer(1, 1200) },
    require = typed("require", has_extension),
  })
  return function(value, place)
    local step, count, is_observed = fields(value, place), 0, {}
    for _, section in ipairs(SECTIONS) do
      count = count + (step[section] and 1 or 0)
    end
    if count ~= 1 then
      schema.refuse(place, "a step has exactly one of %s", table.concat(SECTIONS, ", "))
    end
    for _, spec in ipairs(step.observe or {}) do
      local key = json.encode(spec)
      is_observed[key] = not is_observed[key] or schema.refuse(place, "%s is observed twice", key)
    end
    step.place = place
    return step
  end
end

---@param step table
---@param name string
---@return table? spec unless it has none of that type, or several
local function only_observation(step, name)
  local found = {}
  for _, spec in ipairs(step.observe or {}) do
    found[#found + 1] = spec.type == name and spec or nil
  end
  return #found == 1 and found[1] or nil
end

---@param step table one that compares two observations
---@param earlier table<string, table> steps by id
local function check_comparison(step, earlier)
  local wanted, place = step.require, step.place
  local name, specs = scenario.COMPARED[wanted.type], {}
  for index, id in ipairs { wanted.before, wanted.after } do
    if not earlier[id] then
      schema.refuse(place, "there is no earlier step '%s'%s", id, text.suggestion(id, earlier))
    end
    specs[index] = only_observation(earlier[id], name)
      or schema.refuse(place, "the step '%s' must observe %s, once", id, name)
  end
  if earlier[wanted.before].number >= earlier[wanted.after].number then
    schema.refuse(place, "'before' must name an earlier step than 'after'")
  elseif specs[1].radius ~= specs[2].radius then
    schema.refuse(place, "the two observations must have the same radius")
  elseif (wanted.minimum_speed or 0) > (wanted.maximum_speed or 0) then
    schema.refuse(place, "minimum_speed is above maximum_speed")
  elseif wanted.item_id and wanted.item_id == wanted.pickup_item_id then
    schema.refuse(place, "item_id and pickup_item_id must differ")
  end
end

---@param document table
---@param path string
---@param has_extension boolean
---@return table
local function read_second(document, path, has_extension)
  local read = record({
    schema_version = schema.anything,
    id = rules.id,
    fixture = rules.id,
    runtime = record {
      kind = schema.choice("prepared-packaged-client"),
      mod_id = rules.name,
      mod_version = rules.words,
      artifact_sha256 = rules.hash,
    },
    steps = rules.list(step_rule(has_extension), 1, MOST_STEPS, place_of_step),
    cleanup = schema.choice("release-control", "save-exit"),
  }, {
    limits = schema.object {
      wall_seconds = integer(1, MOST_SECONDS),
      max_steps = integer(1, MOST_STEPS),
      max_keyframes = integer(0, MOST_STEPS),
    },
  })(document, path)
  local most = { wall_seconds = MOST_SECONDS, max_steps = MOST_STEPS, max_keyframes = MOST_STEPS }
  read.limits = tables.merge(most, read.limits)
  if #read.steps > read.limits.max_steps then
    schema.refuse(
      path,
      "there are %d steps, and max_steps is %d",
      #read.steps,
      read.limits.max_steps
    )
  end
  local earlier = {}
  for number, step in ipairs(read.steps) do
    if earlier[step.id] then
      schema.refuse(step.place, "step %d has the same id", earlier[step.id].number)
    elseif step.require and scenario.COMPARED[step.require.type] then
      check_comparison(step, earlier)
    end
    earlier[step.id], step.number, step.from = step, number, ("%s, step %d"):format(path, number)
  end
  return read
end

---One action between two snapshots, as the steps that version 2 would have for it.
---@param document table
---@param path string
---@return table
local function read_first(document, path)
  local read = record {
    schema_version = schema.anything,
    id = rules.id,
    action = record(
      { tool = schema.choice("click", "press_key", "click_button_index", "use_item") },
      { params = schema.anything }
    ),
    expect = record({ after_screen = rules.words }, { world_name = rules.words }),
  }(document, path)
  local tool, snapshot = read.action.tool, {}
  local action =
    record(TYPES.action[tool][1] or {})(read.action.params or {}, path .. ", action, params")
  action.type = tool
  for index, name in ipairs { "player", "screen", "frame" } do
    snapshot[index] = { type = name }
  end
  local world = read.expect.world_name
  local steps = {
    { id = "before", observe = snapshot },
    { id = "action", action = action },
    { id = "screen", require = { type = "screen_class", equals = read.expect.after_screen } },
    { id = "after", observe = snapshot },
    world and { id = "world", require = { type = "world_name", equals = world } },
  }
  for _, step in ipairs(steps) do
    step.from = path
  end
  return { id = read.id, steps = steps, limits = {}, runtime = {} }
end

---@param document table which has a `schema_version`
---@param path string
---@param has_extension boolean
---@return table scenario in the shape of version 2
function scenario.read(document, path, has_extension)
  if document.bridge_jar or document.launcher_args then
    schema.refuse(path, "this is an instance of Mod Lab's, not a scenario; name it with --instance")
  elseif integer(1, 2)(document.schema_version, path .. ", schema_version") == 1 then
    return read_first(document, path)
  end
  return read_second(document, path, has_extension)
end

return scenario
