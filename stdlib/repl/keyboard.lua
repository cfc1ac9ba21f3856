-- Lines typed on a terminal. Keys reach the editor whole, so that it never has to wait for one.
local Pipe = require "mcrun.repl.pipe"
local history = require "mcrun.repl.history"
local task = require "mcrun.core.task"
local terminal = require "mcrun.host.terminal"
local text = require "mcrun.core.text"

local CTRL_C, CTRL_D, ESCAPE = "\3", "\4", "\27"
local LIST_WIDTH, MOST_LISTED = 80, 200

---@alias Completer fun(before: string): string[], string

---@class Keyboard: LineSource
---@field private editor LineEditor
---@field private complete Completer
---@field private buffer string
---@field private position integer
local Keyboard = {}
Keyboard.__index = Keyboard

---@param out file*
---@param complete Completer
---@return Keyboard?
function Keyboard.new(out, complete)
  local editor = terminal.editor(out, history.SIZE)
  if not editor then
    return nil
  end
  for _, entry in ipairs(history.load()) do
    editor:remember(entry)
  end
  return setmetatable({ editor = editor, complete = complete, buffer = "", position = 1 }, Keyboard)
end

---@param bytes string
---@param at integer
---@return string? key nil if only a part of it has arrived
function Keyboard.key_at(bytes, at)
  local first = bytes:byte(at)
  local length = not first and 1
    or first >= 0xF0 and 4
    or first >= 0xE0 and 3
    or first >= 0xC0 and 2
  if first == ESCAPE:byte() then
    -- The first is how the consoles of Linux and Windows send F1 to F5.
    return bytes:match("^\27%[%[%u", at)
      or bytes:match("^\27%[[ -?]*[^ -?]", at)
      or bytes:match("^\27O.", at)
      or bytes:match("^\27[^[O]", at)
  elseif not length then
    return bytes:sub(at, at)
  end
  local key = bytes:match("^.[\x80-\xBF]*", at)
  local is_cut = not key or #key < length and at + #key > #bytes
  return not is_cut and key:sub(1, length) or nil
end

---@private
---@return string? key nil when the terminal is gone
function Keyboard:next_key()
  local key = Keyboard.key_at(self.buffer, self.position)
  while not key do
    local bytes = Pipe.receive()
    if bytes == "" then
      return nil
    end
    self.buffer, self.position = self.buffer:sub(self.position) .. bytes, 1
    key = Keyboard.key_at(self.buffer, self.position)
  end
  self.position = self.position + #key
  return key
end

---@param words string[] sorted
---@return string
local function common_start(words)
  local first, last, length = words[1], words[#words], 0
  while length < #first and first:byte(length + 1) == last:byte(length + 1) do
    length = length + 1
  end
  return first:sub(1, length)
end

---@param words string[]
---@return string lines
local function in_columns(words)
  local width, cells = 0, {}
  for _, word in ipairs(words) do
    width = math.max(width, #word + 2)
  end
  local columns, count = math.max(LIST_WIDTH // width, 1), math.min(#words, MOST_LISTED)
  for index = 1, count do
    local ends_row = index % columns == 0 or index == count
    cells[index] = words[index] .. (ends_row and "\n" or (" "):rep(width - #words[index]))
  end
  return table.concat(cells) .. (#words > count and ("and %d more\n"):format(#words - count) or "")
end

---@private
---@param before string the line up to the cursor
function Keyboard:press_tab(before)
  -- A tab with more behind it was pasted.
  if self.position <= #self.buffer or before:find("^%s+$") then
    return self.editor:insert(before:find("%S") and "\t" or "  ")
  end
  local matches, word = self.complete(before)
  local shared = matches[1] and common_start(matches) or word
  if shared ~= word then
    self.editor:insert(shared:sub(#word + 1))
  elseif matches[2] then
    self.editor:write(in_columns(matches))
  end
end

---@param prompt string
---@return string|false|nil
function Keyboard:read(prompt)
  local editor = self.editor
  local ending = "\n"
  editor:begin(prompt)
  local _ <close> = task.on_exit(function()
    editor:finish()
    editor:write(ending)
  end)
  while true do
    local key = self:next_key()
    if not key or key == CTRL_D and editor:line() == "" then
      return nil
    elseif key == CTRL_C then
      ending = "^C\n"
      return false
    elseif key == "\n" or key == "\r" then
      return (editor:line())
    elseif key == "\t" then
      local line, cursor = editor:line()
      self:press_tab(line:sub(1, cursor))
    else
      editor:press(key)
    end
  end
end

---@param lines string
function Keyboard:write(lines)
  self.editor:write(lines)
end

---@param entry string
function Keyboard:remember(entry)
  self.editor:remember(text.valid(entry))
  history.add(entry)
end

function Keyboard:close()
  self.editor:close()
end

return Keyboard
