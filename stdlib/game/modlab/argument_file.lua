-- Java's @files.
local re = require "mcrun.core.re"

local argument_file = {}

local WORD_OR_COMMENT =
  re.compile [[#[^\r\n]*+|(?:"(?:[^"\\\r\n]++|\\.)*+"?|'(?:[^'\\\r\n]++|\\.)*+'?|[^\s"'#]++)++]]
local QUOTED = [["((?:[^"\\]++|\\.)*+)"?|'((?:[^'\\]++|\\.)*+)'?]]
local ESCAPES = { n = "\n", r = "\r", t = "\t", f = "\f" }

---A backslash escapes only inside quotes.
---@param quoted string
---@return string
local function unquote(quoted)
  local double, single = re.match(quoted, QUOTED)
  return (
    (double or single):gsub("\\(.)", function(character)
      return ESCAPES[character] or character
    end)
  )
end

---@param content string
---@return string[] words
function argument_file.read(content)
  local words, first, last = {}, WORD_OR_COMMENT:find(content)
  while first do
    local word = content:sub(first, last)
    words[#words + 1] = word:sub(1, 1) ~= "#" and re.replace(word, QUOTED, unquote) or nil
    first, last = WORD_OR_COMMENT:find(content, last + 1)
  end
  return words
end

---@param words string[]
---@return string content
function argument_file.write(words)
  local lines = {}
  for index, word in ipairs(words) do
    local escaped = word:gsub('[\\"]', "\\%0"):gsub("\n", "\\n"):gsub("\r", "\\r")
    lines[index] = ('"%s"\n'):format(escaped)
  end
  return table.concat(lines)
end

---@param words string[]
---@param option string
---@return integer? position of its value; nil unless it is given exactly once
function argument_file.value_of(words, option)
  local positions = {}
  for index = 2, #words do
    positions[#positions + 1] = words[index - 1] == option and index or nil
  end
  return #positions == 1 and positions[1] or nil
end

return argument_file
