-- help(x): what the API reference says of a function, an object or a route.
local annotations = require "mcrun.annotations"
local errors = require "mcrun.core.errors"
local reference = require "mcrun.api.reference"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local LONGEST_SUMMARY, NAME_WIDTH = 70, 28

---@param entries ApiEntry[]
---@return string
local function list(entries)
  local lines = {}
  for index, entry in ipairs(entries) do
    local sentence = entry.description:match("^(.-%.) %u") or entry.description
    local is_long = #sentence > LONGEST_SUMMARY
    local summary = is_long and sentence:sub(1, LONGEST_SUMMARY):match("^(.*) ") .. " ..."
      or sentence
    lines[index] = ("%s%s %s"):format(entry.name, (" "):rep(NAME_WIDTH - #entry.name), summary)
  end
  return table.concat(lines, "\n")
end

---@param lines string[]
---@param label string
---@param details ApiDetail[]
local function add_details(lines, label, details)
  for _, detail in ipairs(details) do
    local name = detail.name and detail.name .. ": " or ""
    local note = detail.note ~= "" and "  -- " .. detail.note or ""
    lines[#lines + 1] = ("  %s%s%s%s"):format(label, name, detail.type, note)
  end
end

---@param entry ApiEntry
---@return string
local function explain(entry)
  local lines = { entry.name .. (entry.signature or ""), "  " .. entry.description }
  add_details(lines, "", entry.parameters)
  add_details(lines, "returns ", entry.returns)
  for _, parameter in ipairs(entry.parameters) do
    local class = reference.get().types_by_name[parameter.type]
    if class and not class.methods[1] and class.fields[1] then
      lines[#lines + 1] = class.name .. ":"
      add_details(lines, "", class.fields)
    end
  end
  return table.concat(lines, "\n")
end

---@param class ApiType
---@return string
local function explain_type(class)
  local lines = { class.name .. (class.description ~= "" and ": " .. class.description or "") }
  add_details(lines, ".", class.fields)
  lines[#lines + 1] = class.all_methods[1] and list(class.all_methods)
  return table.concat(lines, "\n")
end

---@param wanted fun(entry: ApiEntry): any
---@return ApiEntry[]
local function entries_where(wanted)
  local found = {}
  for _, entry in ipairs(reference.get().entries) do
    found[#found + 1] = wanted(entry) and entry or nil
  end
  return found
end

---@param word string a route, a name, or a part of one
---@return string
local function search(word)
  local class = reference.get().types_by_name[word]
  if annotations.routes[word] then
    return (annotations.routes[word]:gsub("\n$", ""))
  elseif class then
    return explain_type(class)
  end
  local known = {}
  local named = entries_where(function(entry)
    known[entry.name:match("[%w_]*$")] = true
    return entry.name == word or entry.name:match("[%w_]*$") == word:match("[%w_]*$")
  end)
  local related = entries_where(function(entry)
    return text.contains((entry.name .. " " .. entry.description):lower(), word:lower())
  end)
  local pages = {}
  for index, entry in ipairs(named) do
    pages[index] = explain(entry)
  end
  if not named[1] and not related[1] then
    local hint = text.suggestion(word, word:find("^/") and annotations.routes or known)
    errors.raise("misuse", "no help on '%s'%s", word, hint)
  end
  return named[1] and table.concat(pages, "\n\n") or list(related)
end

---@param value any
---@return string
local function describe(value)
  local class = reference.type_of(value)
  if type(value) == "string" then
    return search(value)
  elseif class then
    return explain_type(class)
  end
  local place = type(value) == "function" and reference.place_of(value)
  local found = entries_where(function(entry)
    return value ~= nil and (entry.value == value or entry.parent == value)
      or place and not entry.value and entry.place == place
  end)
  if not found[1] then
    errors.raise("misuse", "no help on this %s; help() lists what mcrun adds to Lua", type(value))
  end
  return type(value) == "function" and explain(found[1]) or list(found)
end

---@param ... any a function, an object, a name or a route
return function(...)
  local page = select("#", ...) > 0 and describe((...))
    or list(reference.get().globals)
      .. '\n\nhelp(client) lists an object\'s methods, help(client.mine) or help "mine" explains one,'
      .. '\nand help "/status" a route. .help lists the commands of this prompt.'
  timeline.emit { kind = "print", text = page }
end
