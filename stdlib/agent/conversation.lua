-- What a model is told and has answered, kept within its context and a budget of tokens.
local bundle = require "mcrun.host.bundle"
local completion = require "mcrun.agent.completion"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local KEPT_TURNS = 12
local LONGEST_REPLY = 4096
local LONGEST_KEPT_TEXT = 2000
---For what has not been counted by the server.
local BYTES_A_TOKEN, PICTURE_TOKENS = 3, 1000
local CALL_KEYS = { "thought", "tool", "arguments" }
local THOUGHT = { type = "string", maxLength = 200 }
local WRITTEN_CALLS = [[
Answer with one JSON object and nothing else:
{"thought": "<one short sentence>", "tool": "<name>", "arguments": {...}}
The tools, with ? after what may be left out:]]

---@class ModelTurn
---@field reply Completion
---@field results string[] one for each call
---@field remark? string what else has happened

---@class Conversation
---@field tokens integer spent so far
---@field private endpoint Endpoint
---@field private tools Tool[]
---@field private budget number
---@field private turns ModelTurn[]
---@field private room integer how many turns the model has room for
---@field private calls integer
local Conversation = {}
Conversation.__index = Conversation

---@param endpoint Endpoint
---@param tools Tool[]
---@param budget number tokens
---@return Conversation
function Conversation.new(endpoint, tools, budget)
  local self = { endpoint = endpoint, tools = tools, budget = budget, room = KEPT_TURNS }
  self.turns, self.tokens, self.calls = {}, 0, 0
  return setmetatable(self, Conversation)
end

---@param turn ModelTurn
function Conversation:add(turn)
  table.insert(self.turns, turn)
  if #self.turns > self.room then
    table.remove(self.turns, 1)
  end
end

---@param tool Tool
---@return string
local function signature(tool)
  local names, is_required = text.sorted_keys(tool.parameters.properties), {}
  for _, name in ipairs(tool.parameters.required) do
    is_required[name] = true
  end
  for index, name in ipairs(names) do
    local property = tool.parameters.properties[name]
    local kind = property.enum and table.concat(property.enum, "|") or property.type
    names[index] = ("%s%s: %s"):format(
      name,
      is_required[name] and "" or "?",
      kind == "array" and "[x, y, z]" or kind
    )
  end
  return ("%s(%s): %s"):format(tool.name, table.concat(names, ", "), tool.description)
end

---Tells of the tools in the prompt, and has the server hold the answer to the shape of a call.
---@param request table
---@param tools Tool[]
local function describe_tools(request, tools)
  local lines, shapes = { request.messages[1].content, WRITTEN_CALLS }, {}
  for index, tool in ipairs(tools) do
    lines[#lines + 1] = signature(tool)
    local properties =
      { thought = THOUGHT, tool = { enum = { tool.name } }, arguments = tool.parameters }
    -- A grammar follows the order of the keys, and the name must come before the arguments.
    shapes[index] = {
      type = "object",
      properties = setmetatable(properties, { __keys = CALL_KEYS }),
      required = CALL_KEYS,
    }
  end
  request.messages[1].content = table.concat(lines, "\n")
  request.response_format =
    { type = "json_schema", json_schema = { name = "call", schema = { anyOf = shapes } } }
end

---@param request table
---@param tools Tool[]
local function offer_tools(request, tools)
  request.tools = {}
  for index, tool in ipairs(tools) do
    local described =
      { name = tool.name, description = tool.description, parameters = tool.parameters }
    request.tools[index] = { type = "function", ["function"] = described }
  end
end

---Ollama refuses a conversation in which the arguments of a call are not an object.
---@param call ToolCall
---@return string
local function arguments_of(call)
  local is_sound, encoded = pcall(json.encode, call.arguments)
  return is_sound and json.is_object(call.arguments) and #encoded <= LONGEST_KEPT_TEXT and encoded
    or "{}"
end

---@private
---@param turn ModelTurn
---@return table[] messages
function Conversation:messages_of(turn)
  local reply = turn.reply
  local said = { role = "assistant", content = text.shorten(reply.content, LONGEST_KEPT_TEXT) }
  local call = reply.calls[1]
  if not (call and self.endpoint.has_tools) then
    local shape = '{"thought": %s, "tool": %s, "arguments": %s}'
    said.content = call
        and shape:format(json.encode(said.content), json.encode(call.name), arguments_of(call))
      or said.content
    return { said, { role = "user", content = table.concat(turn.results, "\n") } }
  end
  -- DeepSeek refuses a call that comes back without its reasoning.
  local messages = { tables.merge(said, reply.reasoning, { tool_calls = {} }) }
  for index, each in ipairs(reply.calls) do
    local described = { name = each.name, arguments = arguments_of(each) }
    said.tool_calls[index] = { id = each.id, type = "function", ["function"] = described }
    messages[index + 1] = { role = "tool", tool_call_id = each.id, content = turn.results[index] }
  end
  return messages
end

---Adds to the last message, since many templates want the roles to take turns.
---@param messages table[]
---@param more? string
local function extend(messages, more)
  local last = messages[#messages]
  last.content = more and last.content .. "\n\n" .. more or last.content
end

---@class Prompt
---@field system string
---@field task string
---@field situation? string told after all else, and only this time
---@field png? string

---@private
---@param prompt Prompt
---@return table request, integer tokens that it is likely to cost
function Conversation:request(prompt)
  local messages =
    { { role = "system", content = prompt.system }, { role = "user", content = prompt.task } }
  for _, turn in ipairs(self.turns) do
    extend(tables.append(messages, self:messages_of(turn)), turn.remark)
  end
  extend(messages, prompt.situation)
  local request = { model = self.endpoint.name, messages = messages, stream = false }
  if self.endpoint.has_tools then
    offer_tools(request, self.tools)
  else
    describe_tools(request, self.tools)
  end
  local tokens = #json.encode { messages, request.tools } // BYTES_A_TOKEN
  if prompt.png then
    -- Only the user's messages may hold a picture.
    local last = messages[#messages].role == "user" and table.remove(messages)
    local picture = { url = "data:image/png;base64," .. bundle.base64(prompt.png) }
    local words = { type = "text", text = last and last.content or "What you see:" }
    messages[#messages + 1] =
      { role = "user", content = { words, { type = "image_url", image_url = picture } } }
  end
  return request, tokens + (prompt.png and PICTURE_TOKENS or 0)
end

---@param prompt Prompt
---@return Completion? reply nil when the budget has no room for it
function Conversation:ask(prompt)
  local request, estimate = self:request(prompt)
  local left = math.floor(self.budget - self.tokens - estimate)
  if left < 1 then
    return nil
  end
  tables.merge(request, { max_tokens = LONGEST_REPLY }, self.endpoint.parameters)
  for name, value in pairs(request) do
    if value == json.null then
      request[name] = nil
    elseif name == "max_tokens" or name == "max_completion_tokens" then
      request[name] = math.min(value, left)
    end
  end
  local reply, complaint = self.endpoint:ask(request, completion.read)
  if not reply then
    if not self.turns[1] then
      errors.raise("environment", "the model has no room for even the first prompt: %s", complaint)
    end
    self.room = #self.turns // 2
    self.turns = { table.unpack(self.turns, #self.turns - self.room + 1) }
    return self:ask(prompt)
  end
  for _, call in ipairs(reply.calls) do
    self.calls = self.calls + 1
    -- Mistral's templates take nothing but nine letters and digits.
    call.id = call.id or ("call%05d"):format(self.calls)
  end
  self.tokens = self.tokens + (reply.tokens or estimate + #reply.thought // BYTES_A_TOKEN)
  return reply
end

return Conversation
