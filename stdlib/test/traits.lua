-- The options of a test, and which tags a run selects.
local arguments = require "mcrun.core.arguments"
local needs = require "mcrun.test.needs"
local tables = require "mcrun.core.tables"

local traits = {}

traits.TAG = "^[^!,%s][^,%s]*$"

local KINDS = {
  timeout = "seconds",
  isolate = "string|boolean",
  tags = "string|table",
  requires = "string|table",
}

---@class TestOptions
---@field timeout? number
---@field isolate? "player"|"server"|false
---@field tags? string|string[]
---@field requires? string|string[]

---@class Traits
---@field timeout? number
---@field isolate? "player"|"server"|false
---@field tags string[]
---@field requires string[]

---@type Traits
traits.NONE = { tags = {}, requires = {} }

---@param given? string|string[]
---@param what string
---@return string[]
local function words(given, what)
  local list = type(given) == "table" and given or { given }
  for key, word in pairs(list) do
    if math.type(key) ~= "integer" or type(word) ~= "string" then
      arguments.refuse(given, "text or a list of texts", what)
    end
  end
  return list
end

---@param options? TestOptions
---@param defaults Traits whose tags and requirements are added to the test's
---@param caller string
---@return Traits
function traits.read(options, defaults, caller)
  options = arguments.options(options, KINDS, caller)
  local read = tables.merge({}, defaults, options)
  if read.isolate and read.isolate ~= "player" and read.isolate ~= "server" then
    arguments.refuse(read.isolate, '"player", a "server" or false', "what to isolate")
  end
  read.tags = tables.joined(defaults.tags, words(options.tags, "the option 'tags'"))
  for _, tag in ipairs(read.tags) do
    if not tag:find(traits.TAG) then
      arguments.refuse(tag, "word without commas that does not begin with '!'", "a tag")
    end
  end
  read.requires = tables.joined(defaults.requires, words(options.requires, "the option 'requires'"))
  for _, written in ipairs(read.requires) do
    needs.parse(written)
  end
  return read
end

---@param wishes string[] from --tag: one of those without "!" must be there, and none of the others
---@param tags string[] a test's
---@return boolean
function traits.has_tags(wishes, tags)
  local has, is_wanted, is_choosy = {}, false, false
  for _, tag in ipairs(tags) do
    has[tag] = true
  end
  for _, wish in ipairs(wishes) do
    local unwanted = wish:match("^!(.*)")
    if has[unwanted] then
      return false
    end
    is_choosy, is_wanted = is_choosy or not unwanted, is_wanted or has[wish] == true
  end
  return is_wanted or not is_choosy
end

return traits
