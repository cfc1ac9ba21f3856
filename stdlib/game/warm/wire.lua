-- The messages between a run and a keeper: a verb, a program's name, and any bytes.
local wire = {}

local HEAD = "<s1s1I4"
local LONGEST_HEAD = 2 * 256 + 4

---@alias WireHandler fun(verb: string, name: string, payload: string)

---@param connection Connection
---@param verb string
---@param name? string
---@param payload? string
function wire.send(connection, verb, name, payload)
  payload = payload or ""
  connection:write(HEAD:pack(verb, name or "", #payload) .. payload)
end

---@param connection Connection
---@param handle WireHandler must not block
---@param on_end fun()
function wire.receive(connection, handle, on_end)
  local pending = ""
  connection:listen(function(bytes)
    pending = pending .. bytes
    local start = 1
    while not connection.ended do
      local head = pending:sub(start, start + LONGEST_HEAD)
      local is_whole, verb, name, length, after = pcall(string.unpack, HEAD, head)
      local finish = is_whole and start + after - 2 + length
      if not finish or finish > #pending then
        break
      end
      handle(verb, name, pending:sub(finish - length + 1, finish))
      start = finish + 1
    end
    pending = pending:sub(start)
  end, on_end)
end

return wire
