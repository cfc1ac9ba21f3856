-- A scripted stand-in for a chat-completions server. It refuses what the real ones refuse: Ollama
-- content that is null and arguments that are no object, OpenAI and DeepSeek a call without its
-- result, DeepSeek a call that comes back without its reasoning.
local socket = require "mcrun.core.socket"
local task = require "mcrun.core.task"

local Endpoint = {}
Endpoint.__index = Endpoint

local calls_made = 0

---An answer that calls tools: name, arguments, name, arguments...
function Endpoint.calls(...)
  local given, calls = { ... }, {}
  for index = 1, #given, 2 do
    local arguments = given[index + 1] or {}
    calls_made = calls_made + 1
    calls[#calls + 1] = {
      id = "call_" .. calls_made,
      type = "function",
      ["function"] = {
        name = given[index],
        arguments = type(arguments) == "string" and arguments or json.encode(arguments),
      },
    }
  end
  return { content = json.null, reasoning_content = "Next: " .. given[1], tool_calls = calls }
end

local function objection(messages)
  local unanswered = {}
  for _, message in ipairs(messages) do
    if message.content == nil or message.content == json.null then
      return "invalid message content type: <nil>"
    elseif message.role ~= "tool" and unanswered[1] then
      return "an assistant message with 'tool_calls' must be followed by tool messages"
    elseif message.role == "tool" and table.remove(unanswered, 1) ~= message.tool_call_id then
      return "a tool message must answer a call"
    end
    for index, call in ipairs(message.tool_calls or {}) do
      unanswered[index] = call.id
      if not call["function"].arguments:find("^{") then
        return "invalid tool call arguments"
      elseif call.id:find("^call_") and not message.reasoning_content then
        return "The reasoning_content in the thinking mode must be passed back to the API."
      end
    end
  end
  return unanswered[1] and "a call has no result"
end

---Takes the next answer from the first script whose key is in the system prompt.
function Endpoint:answer(request)
  local refusal = objection(request.messages)
  if refusal then
    return { status = 400, body = json.encode { error = { message = refusal } } }
  end
  for key, script in pairs(self.scripts) do
    if request.messages[1].content:find(key, 1, true) then
      local answer = table.remove(script, 1) or Endpoint.calls("finish")
      answer = type(answer) == "function" and answer(request) or answer
      if answer.status then
        return answer
      end
      answer.role = "assistant"
      local choice = { index = 0, message = answer, finish_reason = "stop" }
      -- DeepSeek keeps a connection alive with empty lines.
      return {
        status = 200,
        body = "\n\n" .. json.encode { choices = { choice }, usage = self.usage },
      }
    end
  end
end

function Endpoint:serve(connection)
  local head = ""
  repeat
    local line = connection:read_line() or error("closed")
    head = head .. line .. "\n"
  until line == "\r" or line == ""
  local body = ""
  while #body < tonumber(head:match("Content%-Length: (%d+)")) do
    body = body .. (connection:read() or error("closed"))
  end
  local request = json.decode(body)
  table.insert(self.requests, request)
  self.head, self.received = head, self.received .. body
  local answer = self:answer(request)
  if answer.status > 0 then
    local format = "HTTP/1.1 %d X\r\nConnection: close\r\n%sContent-Length: %d\r\n\r\n%s"
    answer.body = answer.body or ""
    connection:write(format:format(answer.status, answer.header or "", #answer.body, answer.body))
  end
  connection:finish()
  connection:read()
  connection:close()
end

---`scripts` is a list of answers, or such lists by a part of the system prompt. An answer is a
---message, `{ status =, body =, header = }`, or a function of the request that gives either.
function Endpoint.start(scripts)
  local self =
    { scripts = scripts[1] and { [""] = scripts } or scripts, requests = {}, received = "" }
  self.usage = { prompt_tokens = 90, completion_tokens = 10, total_tokens = 100 }
  local conversations = {}
  local listener = socket.listen(function(connection)
    conversations[connection] = task.spawn(Endpoint.serve, self, connection)
  end)
  defer(function()
    listener:close()
    for connection, conversation in pairs(conversations) do
      conversation:cancel()
      connection:close()
    end
  end)
  self.port, self.url = listener.port, ("http://127.0.0.1:%d/v1"):format(listener.port)
  self.model = { url = self.url, name = "scripted" }
  return setmetatable(self, Endpoint)
end

---What the model was told last, in the request with this number.
function Endpoint:told(number)
  local messages = self.requests[number].messages
  return messages[#messages].content
end

return Endpoint
