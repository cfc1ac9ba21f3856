-- What a side answered, in the same shape from every driver.
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local reply = {}

local LONGEST_QUOTE = 300
local JSON_HEAD = "\nContent-Type: application/json"

---Ways in which a 200 says "that did not work": a field of `data`, its values that mean so
---(`false` by default), the routes on which they do (all by default), and what excuses it.
local ADMISSIONS = {
  { "ok" },
  { "applied" },
  { "found" },
  { "outcome", values = { "invalid", "failed" }, routes = { "/command", "/action/command" } },
  { "backupAction", values = { "still-blocked" } },
  { "sent", routes = { "/command", "/block/sign/edit" } },
  { "added", routes = { "/action/inventory" } },
  { "handled", routes = { "/action/inventory" } },
  { "accepted", routes = { "/action/inventory" } },
  { "broken", routes = { "/action/mine", "/player/mine" } },
  { "removed", routes = { "/world/break", "/world/mine" } },
  { "changed", routes = { "/action/place" } },
  { "moved", routes = { "/action/move" }, unless = { "arrived", "teleported" } },
  { "arrived", routes = { "/action/move" }, unless = { "teleported" } },
  { "serverAccepted", routes = { "/action/move" } },
  { "sleeping", routes = { "/action/sleep" } },
  { "attached", routes = { "/action/spectate" } },
  { "crafted", routes = { "/craft" } },
  { "opened", routes = { "/player/inventory" } },
  { "used", routes = { "/player/use", "/player/use_item" } },
  { "clicked", routes = { "/ui/click" } },
}
local FALSE = { false }

local ADMISSION_BY_FIELD, ADMITTING_PATHS = {}, { ok = true }
for _, admission in ipairs(ADMISSIONS) do
  ADMISSION_BY_FIELD[admission[1]] = admission
  ADMITTING_PATHS["data." .. admission[1]:lower()] = true
end

---@class Request
---@field side string
---@field method string
---@field path string escaped, with its query
---@field route string without it
---@field body? string
---@field timeout number
---@field keeps_picture? boolean a picture that it yields goes into the reply, not the evidence

---@class Reply
---@field status integer
---@field text string
---@field json any nil when the body is not JSON
---@field data any `json.data`
---@field headers table<string, string> by name, in any letter case
---@field request Request
---@field head? string
---@field png? string
---@field package written? string `data` as a game without envelopes wrote it
local Reply = { __name = "reply" }

local Headers = {
  __index = function(headers, name)
    return rawget(headers, tostring(name):lower())
  end,
}

-- Few callers look at the headers, or at an envelope that is our own, so those are made on demand.
function Reply:__index(key)
  local written = rawget(self, "written")
  if written and key == "text" then
    return '{"ok":true,"data":' .. written .. "}"
  elseif written and key == "json" then
    self.json = { ok = true, data = self.data }
    return self.json
  elseif key == "headers" then
    self.headers = setmetatable({}, Headers)
    local head = written and JSON_HEAD or self.head or ""
    for name, value in head:gmatch("\n([^:\r\n]+):[ \t]*([^\r\n]*)") do
      self.headers[name:lower()] = value
    end
    return self.headers
  end
end

function Reply:__tostring()
  return ("%d %s"):format(self.status, text.shorten(self.text, LONGEST_QUOTE))
end

---@param request Request
---@param status integer
---@param body string
---@param head? string
---@return Reply
function reply.new(request, status, body, head)
  local value = json.parse(body)
  local data = nil
  if type(value) == "table" then
    data = value.data
  end
  return setmetatable(
    { status = status, text = body, json = value, data = data, request = request, head = head },
    Reply
  )
end

---A reply that was made in this process.
---@param request Request
---@param status integer
---@param envelope table
---@return Reply
function reply.of_envelope(request, status, envelope)
  return reply.new(request, status, json.encode(envelope), JSON_HEAD)
end

---A success around what the game wrote, which is neither encoded nor parsed again.
---@param request Request
---@param data table
---@param written string its JSON
---@return Reply
function reply.of_data(request, data, written)
  return setmetatable({ status = 200, data = data, written = written, request = request }, Reply)
end

---@param answer Reply
---@return string text as the game wrote it, without an envelope that is our own
function reply.original(answer)
  return rawget(answer, "written") or answer.text
end

---@param value any
---@return boolean
function reply.is_reply(value)
  return getmetatable(value) == Reply
end

---@param request Request
---@return string
function reply.label(request)
  return ("%s %s on %s"):format(request.method, request.path, request.side)
end

---@param answer Reply
---@return boolean
function reply.is_success(answer)
  return answer.status >= 200 and answer.status < 300
end

---@param answer Reply
---@return table error the envelope's `error`, or an empty table
function reply.error_of(answer)
  local found = type(answer.json) == "table" and answer.json.error
  return type(found) == "table" and found or {}
end

---The failure for a status that nobody asked for.
---@param answer Reply
---@param kind string
---@param wanted? string
---@return Failure
function reply.refusal(answer, kind, wanted)
  local problem = reply.error_of(answer)
  local label = reply.label(answer.request)
  if answer.status == 501 and problem.code == "UNSUPPORTED" then
    return errors.new("unsupported", ("%s: %s"):format(label, problem.message))
  end
  local status = wanted and ("status expected %s got %d"):format(wanted, answer.status)
    or ("status %d"):format(answer.status)
  local said = problem.message or text.shorten(answer.text, LONGEST_QUOTE)
  local code = problem.code and (" [%s]"):format(problem.code) or ""
  return errors.new(kind, ("%s: %s: %s%s"):format(label, status, said, code))
end

---@param admission table
---@param answer Reply
---@return boolean
local function admits(admission, answer)
  for _, excuse in ipairs(admission.unless or {}) do
    if answer.data[excuse] then
      return false
    end
  end
  return tables.lists(admission.values or FALSE, answer.data[admission[1]])
    and (not admission.routes or tables.lists(admission.routes, answer.request.route))
end

---The paths at which a 2xx reply admits that the request did not work.
---@param answer Reply
---@return string[]
function reply.soft_failures(answer)
  local found = { type(answer.json) == "table" and answer.json.ok == false and "ok" or nil }
  for name in pairs(type(answer.data) == "table" and answer.data or {}) do
    if ADMISSION_BY_FIELD[name] and admits(ADMISSION_BY_FIELD[name], answer) then
      found[#found + 1] = "data." .. name
    end
  end
  table.sort(found)
  return found
end

---@param path string in lower case
---@return boolean
function reply.may_admit_failure(path)
  return ADMITTING_PATHS[path] == true
end

return reply
