-- What every route must refuse: malformed input, made from the spec, and strangers.
local Subject = require "mcrun.cli.conform.subject"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local http = require "mcrun.core.http"
local reply = require "mcrun.game.reply"
local spec = require "mcrun.cli.conform.spec"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local refusals = {}

local GUARD_SECONDS = 10
local BROKEN_JSON = "{"

---@param schema table
---@param is_query boolean where every value is text
---@return any[] values that do not fit
local function misfits(schema, is_query)
  if schema.enum then
    return { "no-such-choice" }
  elseif schema.type == "integer" then
    return { "many", 1.5 }
  elseif schema.type == "number" or schema.type == "boolean" then
    return { "many" }
  elseif schema.oneOf then
    return { { 1 } }
  end
  return { schema.type and not is_query and 7 or nil }
end

---@param sample table
---@param name string
---@param value any
---@return table
local function with(sample, name, value)
  local input = tables.merge({}, sample)
  input[name] = value
  return input
end

---Each differs from a sound request in one parameter.
---@param operation Operation
---@param sample table
---@return (table|string)[] inputs
local function malformed(operation, sample)
  local is_query = operation.method == "GET"
  ---@type (table|string)[]
  local inputs = { not is_query and next(operation.inputs) and BROKEN_JSON or nil }
  for _, name in ipairs(text.sorted_keys(operation.inputs)) do
    local parameter = operation.inputs[name]
    -- A side that passed over a malformed `player` would act on somebody else.
    local is_spoilt = sample[name] ~= nil and name ~= "player"
    for _, value in ipairs(is_spoilt and misfits(parameter.schema, is_query) or {}) do
      inputs[#inputs + 1] = with(sample, name, value)
    end
    inputs[#inputs + 1] = parameter.required and with(sample, name, nil) or nil
  end
  return inputs
end

---@param subject Subject
---@param path string
---@param sample table a sound request; each parameter that it names is spoilt in turn
---@param only_reads? boolean
---@return integer refused
function refusals.check_malformed(subject, path, sample, only_reads)
  local is_strict_in_mod = text.starts_with(path, "/action/")
  -- A side that puts defaults in place of bad coordinates would act on some other block.
  if not only_reads and (subject.takes_malformed or subject.is_mod and not is_strict_in_mod) then
    return 0
  end
  local refused = 0
  for _, input in ipairs(malformed(assert(spec.operation(path, subject.kind)), sample)) do
    local function check()
      local answer = subject:ask(path, input)
      if answer.status ~= 400 then
        subject.takes_malformed = subject.takes_malformed
          or not subject.is_mod and answer.status == 200
        local problem = answer.status == 501 and "the route is declared, but not served: %s"
        Subject.reject(answer, problem or "a malformed request must be a 400, got %s", answer)
      end
      refused = refused + 1
    end
    if is_strict_in_mod and (input ~= BROKEN_JSON or subject.kind == "server") then
      check()
    else
      subject:except_in_mod("does not answer a malformed request with a 400", check)
    end
  end
  return refused
end

---A request that a route would refuse even if the guards let it through.
---@param subject Subject
---@param path string
---@param headers string[]
---@param wanted integer
---@param stranger string
local function expect_refusal(subject, path, headers, wanted, stranger)
  local operation = spec.operation(path, subject.kind)
  local request = { method = operation and operation.method or "GET", headers = headers }
  request.url = subject.side.state.link.base .. path
  request.body = request.method == "POST" and BROKEN_JSON or nil
  local status, body = http.send(request, GUARD_SECONDS)
  local answer = reply.new(request --[[@as Request]], status or 0, body)
  if subject.is_mod and status == 404 and wanted ~= 404 then
    return
  elseif status ~= wanted or spec.violation(answer.json, spec.failure, "reply") then
    errors.raise("check", "%s with %s: expected %d, got %s", path, stranger, wanted, answer)
  end
  checks.held()
end

---@param subject Subject
---@param paths string[] on which a request that got through would change nothing
function refusals.check_guards(subject, paths)
  local token = "X-Mcdev-Token: " .. subject.side.options.token
  for _, path in ipairs(paths) do
    expect_refusal(subject, path, {}, 401, "no token")
    expect_refusal(subject, path, { token .. "x" }, 401, "a wrong token")
    subject:except_in_mod("takes any Origin and Host", function()
      expect_refusal(subject, path, { token, "Origin: http://page.invalid" }, 403, "an Origin")
      expect_refusal(subject, path, { token, "Host: page.invalid" }, 403, "a foreign Host")
    end)
  end
  subject:except_in_mod("matches paths by prefix, and answers an unknown one in HTML", function()
    expect_refusal(subject, "/statusXYZ", { token }, 404, "the token")
    expect_refusal(subject, "/no/such/route", { token }, 404, "the token")
  end)
end

return refusals
