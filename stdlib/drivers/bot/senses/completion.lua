-- Tab completion as the game does it: words from the server's tree of commands, and for the
-- arguments in that tree whatever the server suggests.
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local completion = { routes = {} }

local LITERAL = 1
local LONGEST_TEXT = 256
---A server with nothing to suggest may stay silent, and some answer from another thread.
local ANSWER_SECONDS = 1
local WORDS_BY_PARSER = {
  ["minecraft:block_pos"] = 3,
  ["minecraft:vec3"] = 3,
  ["minecraft:column_pos"] = 2,
  ["minecraft:vec2"] = 2,
  ["minecraft:rotation"] = 2,
  ["minecraft:message"] = math.huge,
}

---@class BotLink
---@field completions? integer how many it has asked for

---Splits at the spaces outside quotes and brackets. The last word may be empty.
---@param command string
---@return string[]
local function split(command)
  local words, depth, quote, is_escaped = { "" }, 0, nil, false
  for character in command:gmatch(".") do
    if character == " " and depth <= 0 and not quote then
      words[#words + 1] = ""
    else
      words[#words] = words[#words] .. character
    end
    if quote then
      quote = (is_escaped or character ~= quote) and quote or nil
      is_escaped = not is_escaped and character == "\\"
    elseif character == '"' or character == "'" then
      quote = character
    else
      depth = depth + (character:find("[[{]") and 1 or character:find("[]}]") and -1 or 0)
    end
  end
  return words
end

---@param argument table
---@return number
local function words_taken(argument)
  return argument.properties == "GREEDY_PHRASE" and math.huge
    or WORDS_BY_PARSER[argument.parser]
    or 1
end

---@class Candidates
---@field literals table<string, true> that the last word could become
---@field has_argument? boolean the last word could be part of one
---@field visited table<string, true>

---@param nodes table[]
---@param parent_id integer
---@param words string[]
---@param at integer the word that a child must match
---@param found Candidates
local function explore(nodes, parent_id, words, at, found)
  local parent, visit = nodes[parent_id + 1] or {}, parent_id .. " " .. at
  if found.visited[visit] then
    return
  end
  found.visited[visit] = true
  if parent.redirectNode then
    return explore(nodes, parent.redirectNode, words, at, found)
  end
  local arguments = {}
  for _, id in ipairs(parent.children or {}) do
    local details = nodes[id + 1] and nodes[id + 1].extraNodeData
    if details and nodes[id + 1].flags.command_node_type ~= LITERAL then
      arguments[id] = words_taken(details)
    elseif details and at < #words and details.name == words[at] then
      return explore(nodes, id, words, at + 1, found)
    elseif details and at == #words then
      local fits = text.starts_with(details.name:lower(), words[at]:lower())
      found.literals[details.name] = fits and details.name ~= words[at] or nil
    end
  end
  for id, length in pairs(arguments) do
    if at + length > #words then
      found.has_argument = true
    else
      explore(nodes, id, words, at + length, found)
    end
  end
end

---@param link BotLink
---@param line string
---@return any[] matches words, or from 1.13 records with a `match`
local function ask_server(link, line)
  local player, id = link.player, (link.completions or 0) + 1
  link.completions = id
  local _, serial_before = player:latest("tab_complete")
  local function answer()
    local fields, serial = player:latest("tab_complete")
    return serial ~= serial_before and fields and (fields.transactionId or id) == id and fields
  end
  assert(
    player:send_packet("tab_complete", { transactionId = id, text = line, assumeCommand = false })
  )
  link:settle()
  link:await(answer, ANSWER_SECONDS)
  wire.rely_on(link:in_world(), "what the server suggests", { "tab_complete" })
  return (answer() or {}).matches or {}
end

---@param bot BotDriver
completion.routes["/chat/complete"] = function(bot, input)
  local line = read.text(input, "text")
  if not text.starts_with(line, "/") or (utf8.len(line) or math.huge) > LONGEST_TEXT then
    read.refuse("text must be a command of at most %d characters, with its slash", LONGEST_TEXT)
  end
  local tree = wire.latest(bot.link:in_world(), "the list of commands", "declare_commands")
  local found = { literals = {}, visited = {}, has_argument = not tree }
  if tree then
    explore(tree.nodes, tree.rootIndex, split(line:sub(2)), 1, found)
  end
  for _, match in ipairs(found.has_argument and ask_server(bot.link, line) or {}) do
    -- Before 1.13 the name of a command comes with its slash.
    local word = type(match) == "table" and match.match
      or match:gsub(line:find(" ") and "^" or "^/", "")
    found.literals[word] = true
  end
  local matches = wire.presentable(json.array(text.sorted_keys(found.literals)))
  return { count = #matches, matches = matches }
end

return completion
