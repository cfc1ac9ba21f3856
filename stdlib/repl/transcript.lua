-- The entries that worked, as a scenario.
local Locals = require "mcrun.repl.locals"
local files = require "mcrun.core.files"
local secrets = require "mcrun.core.secrets"

---@class Transcript
---@field heading? string the lines before them
---@field entries {source: string, checks: integer}[]
local Transcript = {}
Transcript.__index = Transcript

---@return Transcript
function Transcript.new()
  return setmetatable({ entries = {} }, Transcript)
end

---@param source string
---@param checks integer how many held in it
function Transcript:add(source, checks)
  table.insert(self.entries, { source = source, checks = checks })
end

---An entry in a form that further statements can follow.
---@param source string
---@return string
local function as_statement(source)
  source = source:match("^%s*(.*%S)") or ""
  if Locals.check(source) then
    -- It is an expression that is no call, but calls in it may matter.
    local expression = source:gsub(";$", "")
    local call = ("log(%s)"):format(expression)
    return Locals.check(call) and ("log(%s\n)"):format(expression) or call
  end
  -- In a file, a `return` would leave out the checks of all the later entries.
  local statements, ending = Locals.split(source)
  if Locals.returns(statements)[1] then
    statements, ending = "", source
  end
  local lines = { statements:match("^.*%S") }
  lines[1] = lines[1] and lines[1]:gsub("^%(", ";(")
  lines[#lines + 1] = ending ~= "" and (";(function(...)\n%s\nend)()"):format(ending) or nil
  return table.concat(lines, "\n")
end

---@return string source
function Transcript:scenario()
  local lines = {}
  for index, entry in ipairs(self.entries) do
    lines[index] = as_statement(entry.source) .. "\n"
  end
  return (self.heading or "") .. table.concat(lines)
end

---@private
---@return boolean
function Transcript:has_check()
  for _, entry in ipairs(self.entries) do
    if entry.checks > 0 then
      return true
    end
  end
  return false
end

---@param path string
---@param may_replace? boolean
---@return string? news, string? problem
function Transcript:save(path, may_replace)
  local source = self:scenario()
  local problem = Locals.check(source)
  if not self:has_check() then
    return nil, "nothing was checked yet, so it could not pass; add a check such as assert_eq"
  elseif problem then
    return nil, "the entries make no Lua file together: " .. problem
  elseif not path:find("%.lua$") then
    return nil, ("the name of a scenario ends in .lua, and %s does not"):format(path)
  elseif files.kind(path) and not may_replace then
    return nil, ("%s exists; .save! replaces it"):format(path)
  end
  local hidden = secrets.hide(source)
  files.make_folders(files.folder_of(path))
  local is_written, trouble = files.replace(path, hidden)
  if not is_written then
    return nil, "cannot write " .. trouble
  end
  local remark = hidden ~= source and "; a secret in it is hidden, so read that with os.getenv"
  local count = #self.entries == 1 and "1 entry" or #self.entries .. " entries"
  return ("saved %s to %s%s"):format(count, path, remark or "")
end

return Transcript
