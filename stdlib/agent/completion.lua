-- Reads a chat completion, in the shapes that servers and their models really give.
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"

local completion = {}

local MOST_CALLS = 8
local LONGEST_NAME = 64

---@class ToolCall
---@field id? string
---@field name string
---@field arguments any a string if it was not JSON

---@class Completion
---@field content string
---@field reasoning table<string, string> by the field that it came in
---@field thought string all that is not a call
---@field calls ToolCall[]
---@field tokens? integer

---@param value any
---@param key string|integer
---@return any nil unless there is such a field
local function field(value, key)
  if type(value) == "table" and value[key] ~= json.null then
    return value[key]
  end
  return nil
end

---@param value any a string, or a list of parts
---@return string
local function text_of(value)
  local parts = { type(value) == "string" and value or nil }
  for _, part in ipairs(json.is_array(value) and value or {}) do
    parts[#parts + 1] = type(field(part, "text")) == "string" and part.text or nil
  end
  return text.valid(table.concat(parts))
end

---@param described any with a name, and arguments as an object or as its text
---@param id? any
---@return ToolCall?
local function call_of(described, id)
  local name = field(described, "name") or field(described, "tool")
  local given = field(described, "arguments")
    or field(described, "parameters")
    or field(described, "args")
  if type(given) == "string" then
    given = given:find("%S") and (json.parse(given) or given) or nil
  end
  if type(name) == "string" then
    id = type(id) == "string" and id ~= "" and text.valid(id) or nil
    return { id = id, name = text.shorten(text.valid(name), LONGEST_NAME), arguments = given or {} }
  end
end

---A call that the model wrote into its text, perhaps between tags or in a code block.
---@param content string
---@return ToolCall? call, string? thought
local function written_call(content)
  local first, from_end = content:find("{", 1, true), content:reverse():find("}", 1, true)
  local object = first and from_end and json.parse(content:sub(first, -from_end))
  local call = call_of(object)
  return call, call and text_of(field(object, "thought"))
end

---@param usage any
---@return integer?
local function tokens_in(usage)
  local total = field(usage, "total_tokens")
  return type(total) == "number" and total >= 1 and math.tointeger(total // 1) or nil
end

---@param answer any
---@return Completion? completion nil if it is none
function completion.read(answer)
  local message = field(field(field(answer, "choices"), 1), "message")
  if not json.is_object(message) then
    return nil
  end
  local content, reasoning, calls = text_of(message.content), {}, {}
  for _, name in ipairs { "reasoning_content", "reasoning" } do
    reasoning[name] = type(message[name]) == "string" and text.valid(message[name]) or nil
  end
  local inline = select(2, next(reasoning))
  local opening, closing = content:find("</think>", 1, true)
  if opening then
    inline, content = content:sub(1, opening - 1):gsub("<think>", ""), content:sub(closing + 1)
  end
  for _, call in ipairs(json.is_array(message.tool_calls) and message.tool_calls or {}) do
    if #calls < MOST_CALLS then
      calls[#calls + 1] = call_of(field(call, "function"), field(call, "id"))
    end
  end
  local said = nil
  if not calls[1] then
    calls[1], said = written_call(content)
  end
  local thought = (inline or "") .. "\n" .. (said or content)
  return {
    content = said or content,
    reasoning = reasoning,
    thought = thought:match("%S.*") and thought:match("%S.*"):match(".*%S") or "",
    calls = calls,
    tokens = tokens_in(field(answer, "usage")),
  }
end

return completion
