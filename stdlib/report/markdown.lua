-- Text from users and the game, in Markdown.
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local markdown = {}

-- The last branch keeps a name from posing as the line of counts, which tools look for.
local MARKUP = re.compile [=[[\\`*_\[\]<>|~#$\n]|&(?=#|\w+;)|(?<=PASS)=]=]

---@param character string
---@return string
local function escape(character)
  return character == "\n" and " " or "\\" .. character
end

---Text that stays text in a line or a table cell.
---@param content? any
---@return string
function markdown.inline(content)
  content = tostring(content or "")
  return re.replace(text.printable(content), MARKUP, escape)
end

return markdown
