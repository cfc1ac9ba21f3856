-- Compiles a JSON scenario to Lua that calls the public API. That Lua is what runs.
local Writer = require "mcrun.compile.writer"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local literal = require "mcrun.compile.literal"
local reply = require "mcrun.game.reply"
local scenario = require "mcrun.compile.scenario"
local text = require "mcrun.core.text"

local quote = literal.string

---What a test may take by default, less a minute for its requests.
local SHORT_SCENARIO_MS = 240000
local TICK_MS = 50

---In the order in which they are judged: the key, the function, and how to write the value.
local FIELD_CHECKS = {
  { "contains", "contains", literal.value },
  { "notContains", "not_contains", literal.value },
  { "json", "json", literal.value },
  { "equals", "equals", literal.value },
  {
    "matches",
    "matches",
    function(pattern)
      return literal.template(pattern, "pattern")
    end,
  },
  {
    "near",
    "near",
    function(near)
      return literal.number(near.value) .. ", " .. literal.value(near.tolerance)
    end,
  },
  { "gt", "gt", literal.number },
  { "lt", "lt", literal.number },
}

---@param step JsonStep
---@return string
local function request_of(step)
  local method, body = step.method or "POST", step.body
  local target, path = quote(step.target or "client"), literal.template(step.path, "path")
  local since = step.since and (", since = marks[%s]"):format(quote(step.since)) or ""
  local options = ('{ status = "any"%s }'):format(since)
  if method == "GET" and body == nil then
    return ("probe.get(%s, %s, %s)"):format(target, path, options)
  end
  local content = body == nil and "nil"
    or type(body) == "string" and literal.template(body, "text")
    or literal.template(json.encode(body), "json")
  if method == "POST" then
    return ("probe.post(%s, %s, %s, %s)"):format(target, path, content, options)
  end
  return ("probe.request(%s, %s, %s, %s, %s)"):format(target, quote(method), path, content, options)
end

---The fields that a step asserts on: the author has thought about those.
---@param expect table
---@return string[] paths
local function asserted_paths(expect)
  local paths = {}
  local function add_names(content, pattern)
    for name in content:gmatch(pattern) do
      paths[#paths + 1] = name == "ok" and name or "data." .. name:lower()
    end
  end
  for _, check in ipairs(FIELD_CHECKS) do
    for _, field in ipairs(expect[check[1]] or {}) do
      paths[#paths + 1] = field.key:lower()
      if field.key:lower() == "data" then
        add_names(json.encode(field.value), "%a+")
      end
    end
  end
  for _, key in ipairs { "text", "textNot" } do
    for _, needle in ipairs(expect[key] or {}) do
      add_names(needle, '(%a+)":')
    end
  end
  return paths
end

---@param writer Writer
---@param expect table
local function write_checks(writer, expect)
  local paths, judges_errors, excused = asserted_paths(expect), false, { "reply" }
  for _, path in ipairs(paths) do
    judges_errors = judges_errors
      or path == "ok"
      or path == "error"
      or text.starts_with(path, "error.")
    excused[#excused + 1] = reply.may_admit_failure(path) and quote(path) or nil
  end
  local statuses = expect.status and { expect.status } or expect.statusIn
  if statuses then
    writer:line("expect.status(reply, %s)", table.concat(statuses, ", "))
  elseif not judges_errors then
    writer:line("expect.status(reply)")
  end
  for _, needle in ipairs(expect.text or {}) do
    writer:line("expect.text(reply, %s)", literal.template(needle, "text"))
  end
  for _, needle in ipairs(expect.textNot or {}) do
    writer:line("expect.text_not(reply, %s)", literal.template(needle, "text"))
  end
  for _, check in ipairs(FIELD_CHECKS) do
    local key, name, write_value = table.unpack(check)
    for _, field in ipairs(expect[key] or {}) do
      local path = literal.template(field.key, "text")
      writer:line("expect.%s(reply, %s, %s)", name, path, write_value(field.value))
    end
  end
  writer:line("expect.worked(%s)", table.concat(excused, ", "))
end

---@param writer Writer
---@param step JsonStep
local function write_attempts(writer, step)
  local function write_attempt()
    writer:line("local reply = %s", request_of(step))
    write_checks(writer, step.expect or {})
    for _, saved in ipairs(step.save or {}) do
      writer:line("vars:save(%s, reply, %s)", quote(saved.key), quote(saved.value))
    end
  end
  local retry = step.retry and (step.retry.times or 1) > 1 and step.retry
  if not (retry or step.timeoutMs or step.timeoutTicks or step.holdMs) then
    return write_attempt()
  end
  writer:block("local function attempt()", "end", write_attempt)
  if retry then
    local interval = literal.seconds(retry.intervalMs or 0)
    writer:line("retry({ times = %d, interval = %s }, attempt)", retry.times, interval)
  elseif step.timeoutTicks then
    local timeout = step.timeoutMs and ", timeout = " .. literal.seconds(step.timeoutMs) or ""
    writer:line("wait_until(attempt, { ticks = %d%s })", step.timeoutTicks, timeout)
  elseif step.timeoutMs then
    writer:line("wait_until(attempt, { timeout = %s })", literal.seconds(step.timeoutMs))
  end
  if step.holdMs then
    writer:line("assert_always(attempt, %s)", literal.seconds(step.holdMs))
  end
end

---@param writer Writer
---@param step JsonStep
local function write_comparison(writer, step)
  local given, options = assert(step.baseline), {}
  for _, key in ipairs { "threshold", "maxPixels", "region", "mask" } do
    if given[key] then
      local value = json.encode(given[key]):gsub("[][]", { ["["] = "{", ["]"] = "}" })
      options[#options + 1] = ("%s = %s"):format(key == "maxPixels" and "max_pixels" or key, value)
    end
  end
  options[#options + 1] = step.timeoutMs and "timeout = " .. literal.seconds(step.timeoutMs)
  local name = literal.template(step.screenshot, "text")
  writer:line("assert_screenshot(%s, { %s })", name, table.concat(options, ", "))
end

---@param writer Writer
---@param step JsonStep
---@param continues boolean whether later steps run after it has failed
local function write_step(writer, step, continues)
  local id = step.id
    or step.path and (step.method or "POST") .. " " .. step.path
    or step.screenshot and "screenshot"
    or "ticks"
  local note = type(step.note) == "string" and step.note ~= "" and ", note = " .. quote(step.note)
  local options = ("{ %sfrom = %s%s }"):format(
    continues and "continue = true, " or "",
    quote(step.from),
    note or ""
  )
  writer:block(("step(%s, %s, function()"):format(quote(id), options), "end)", function()
    if (step.waitMs or 0) > 0 then
      writer:line("sleep(%s)", literal.seconds(step.waitMs))
    end
    if step.is_marked then
      writer:line("marks[%s] = mark()", quote(step.id))
    end
    if step.ticks then
      writer:line("server:ticks(%d)", step.ticks)
    end
    if step.path then
      write_attempts(writer, step)
    end
    if step.baseline then
      write_comparison(writer, step)
    elseif step.screenshot then
      writer:line("screenshot(%s)", literal.template(step.screenshot, "text"))
    end
  end)
end

---A scenario that asks for long waits gets a limit that allows them.
---@param read JsonScenario
---@return string? option
local function timeout_option(read)
  local total = 0
  for _, section in ipairs(scenario.SECTIONS) do
    for _, step in ipairs(read[section] or {}) do
      local retries = step.retry and (step.retry.times or 1) * (step.retry.intervalMs or 0) or 0
      total = total + (step.waitMs or 0) + (step.timeoutMs or 0) + (step.holdMs or 0) + retries
      total = total + ((step.ticks or 0) + (step.timeoutTicks or 0)) * TICK_MS
    end
  end
  return total > SHORT_SCENARIO_MS and "timeout = " .. literal.seconds(total * 2) or nil
end

---@param read JsonScenario
---@return string
local function test_options(read)
  local options = { timeout_option(read) }
  options[#options + 1] = read.isolate and "isolate = " .. quote(read.isolate)
  for _, key in ipairs { "tags", "requires" } do
    local words = {}
    for index, word in ipairs(read[key] or {}) do
      words[index] = quote(word)
    end
    options[#options + 1] = words[1] and ("%s = { %s }"):format(key, table.concat(words, ", "))
  end
  return options[1] and ("{ %s }, "):format(table.concat(options, ", ")) or ""
end

---@param source string
---@param path string the file's, for messages
---@return string lua
return function(source, path)
  local document = text.contains(source, "schema_version") and json.read_as_written(source, path)
  if json.is_object(document) and document.schema_version then
    return require "mcrun.compile.modlab"(document, source, path)
  end
  local read = scenario.read(source, path)
  local writer = Writer.new()
  local function write_steps(steps, continues)
    for _, step in ipairs(steps or {}) do
      write_step(writer, step, continues)
    end
  end

  local name = quote(read.name or files.stem_of(path))
  writer:block(("test(%s, %sfunction()"):format(name, test_options(read)), "end)", function()
    if read.uses_variables then
      writer:line("local vars = variables(client, params)")
    end
    if read.uses_marks then
      writer:line("local marks = {}")
    end
    if read.cleanup then
      writer:block("defer(function()", "end)", function()
        write_steps(read.cleanup, true)
      end)
    end
    local first = read.setup and read.setup[1] or read.steps[1]
    if (first.waitMs or 0) > 0 then
      writer:line("probe.connect(%s)", quote(first.target or "client"))
    end
    write_steps(read.setup, false)
    write_steps(read.steps, true)
  end)
  return writer:text()
end
