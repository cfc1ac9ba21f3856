-- Compiles entries so that their `local`s last, as if all stood in one file.
--
-- A local lives on as the upvalue of a function that reads it. A later entry that mentions its
-- name is joined to that upvalue, so closures share it, and a new `local` of that name hides it.
local text = require "mcrun.core.text"

local CHUNK_NAME = "@(repl)"

local KEYWORDS = text.word_set [[
  and break do else elseif end false for function goto if in local nil not or repeat return then
  true until while
]]

---@class Locals
---@field globals table
---@field readers table<string, fun(): any> by name
local Locals = { KEYWORDS = KEYWORDS, FILE = CHUNK_NAME:sub(2) }
Locals.__index = Locals

---@param globals table
---@return Locals
function Locals.new(globals)
  return setmetatable({ globals = globals, readers = {} }, Locals)
end

---@param name string
---@param value any
function Locals:declare(name, value)
  self.readers[name] = function()
    return value
  end
end

---@param source string
---@return string? problem why it is not Lua
function Locals.check(source)
  local _, problem = load(source, CHUNK_NAME, "t")
  return problem
end

---Where the entry itself returns, as opposed to a function, a string or a comment in it.
---@param source string which `check` accepts
---@return integer[] positions
function Locals.returns(source)
  local positions = {}
  for position in
    source:gmatch("()%f[%w_]return%f[^%w_]") --[[@as fun(): integer?]]
  do
    -- Only the entry's own code needs this label and can see it.
    local jumping = source:sub(1, position - 1) .. "goto __entry " .. source:sub(position)
    if Locals.check(jumping) and not Locals.check("::__entry:: " .. jumping) then
      positions[#positions + 1] = position
    end
  end
  return positions
end

---Parts an entry before the `return` that is its last statement.
---@param source string which `check` accepts
---@return string statements, string ending which is empty if it has none
function Locals.split(source)
  local position = Locals.check(source .. "\ndo end") and table.remove(Locals.returns(source))
    or #source + 1
  return source:sub(1, position - 1), source:sub(position)
end

---Words in strings and comments are among them, which does no harm.
---@param source string
---@return string[]
local function names_in(source)
  local names = {}
  for name in source:gmatch("%f[%w_][%a_][%w_]*") do
    names[name] = not KEYWORDS[name] and name ~= "_ENV" or nil
  end
  return text.sorted_keys(names)
end

---@private
---@param readers table<string, fun(): any> for every name that an entry mentions
function Locals:keep(readers)
  for name, reader in pairs(readers) do
    -- An entry can call this too, and must not get at the upvalues of mcrun's own functions.
    assert(debug.getinfo(reader, "S").source == CHUNK_NAME, "__keep is for mcrun's own use")
    local upvalue = debug.getupvalue(reader, 1)
    if upvalue == name then
      self.readers[name] = reader
    elseif not upvalue then
      -- The compiler has put a <const> in place of its name.
      self:declare(name, reader())
    end
  end
end

---@private
---@param body string
---@param known string[] the locals to give it
---@return function? chunk, string? problem
function Locals:enclose(body, known)
  local heading = table.concat({ "__keep = ...", table.unpack(known) }, " local ")
  local source = ("local %s return function(...) %s\nend"):format(heading, body)
  local maker, problem = load(source, CHUNK_NAME, "t", self.globals)
  if not maker then
    return nil, problem
  end
  local chunk = maker(function(readers)
    self:keep(readers)
  end)
  for index = 1, debug.getinfo(chunk, "u").nups do
    local reader = self.readers[debug.getupvalue(chunk, index)]
    if reader then
      debug.upvaluejoin(chunk, index, reader, 1)
    end
  end
  return chunk
end

---The locals that it declares are kept if it gets to its end, or to a `return` that stands there.
---@param source string which `check` accepts
---@return function? chunk, string? problem
function Locals:compile(source)
  local known, readers, declares = {}, {}, source:find("%f[%w_]local%f[^%w_]")
  for _, name in ipairs(names_in(source)) do
    known[#known + 1] = self.readers[name] and name or nil
    readers[#readers + 1] = declares and ("%s = function() return %s end"):format(name, name) or nil
  end
  local statements, ending = Locals.split(source)
  -- The statements may end in a comment, but not before a `return`, which keeps its line.
  local shape = ending == "" and "%s\n;__keep{%s}%s" or "%s;__keep{%s} %s"
  local keeping = declares and shape:format(statements, table.concat(readers, ","), ending)
  local chunk = keeping and self:enclose(keeping, known)
  if chunk then
    return chunk
  end
  return self:enclose(source, known)
end

return Locals
