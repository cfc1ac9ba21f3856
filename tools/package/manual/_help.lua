-- The commands and their options, as this mcrun's help and its parser give them.
local command_line = require "mcrun.cli.options"
local text = require "mcrun.core.text"

local help = {}

local OPTION = "%-%-%l[%l%d-]*"
local PATH_WORDS = { FILE = true, DIR = true, FOLDER = true, JAR = true, ZIP = true, PATH = true }

---Every command takes these, whether or not its help says so.
local UNIVERSAL = " --help --format"

---An indented line, as a term and what it means. Columns may be only one space apart.
local function entry_of(line)
  local term, meaning = line:match("^  (%S.-)  +(%S.*)$")
  if not term then
    term, meaning = line:match("^  (" .. OPTION .. " %S*[%u|]%S*) (%l.*)$")
  end
  if term and not term:find("^{") then
    return { kind = "entry", term = term, text = meaning }
  end
  local is_bare_option = line:find("^  " .. OPTION .. ",? ?%S*$")
  return is_bare_option and { kind = "entry", term = line:sub(3), text = "" } or nil
end

---A help text as blocks of the kinds heading, entry, literal and paragraph.
function help.blocks(source)
  local blocks, last = {}, nil
  for line in source:gmatch("(.-)\n") do
    local block = entry_of(line)
    if line == "" or block then
      last = block
    elseif line:find("^%u[^.,]*:$") then
      block, last = { kind = "heading", text = line:sub(1, -2) }, nil
    elseif last and last.kind == "entry" and line:find("^    ") then
      last.text = last.text .. " " .. line:match("%S.*")
    else
      local kind = (line:find("^ ") or line:find("^Usage: ")) and "literal" or "paragraph"
      if last and last.kind == kind then
        last.text = last.text .. "\n" .. line
      else
        block = { kind = kind, text = line }
        last = block
      end
    end
    blocks[#blocks + 1] = block
  end
  return blocks
end

---The set of the options that a text mentions.
function help.mentioned(source)
  local names = {}
  for name in source:gmatch(OPTION) do
    names[name] = true
  end
  return names
end

---What a help text says of an option: its meaning, and the word that stands for its value.
local function explain(name, source)
  for _, block in ipairs(help.blocks(source)) do
    if block.kind == "entry" and block.term:match(OPTION) == name then
      return block.text, block.term:match("^%S+ ([^-]%S*)")
    end
  end
end

---"a|b|c" for a meaning that is no more than "a, b or c".
local function listed_in(meaning)
  local list = meaning:gsub(" %b()", ""):gsub(", ", "|"):gsub(" or ", "|")
  return list:match("^[%l|]+|%l+$")
end

local function describe_option(name, setter, source)
  local meaning, placeholder = explain(name, source)
  local general_meaning, general_placeholder = explain(name, command_line.command("run").help)
  local option = { name = name, takes_value = setter ~= command_line.flag, choices = {} }
  option.meaning = meaning ~= "" and meaning or general_meaning or ""
  placeholder = listed_in(option.meaning) or placeholder or general_placeholder or "FILE"
  for word in (option.takes_value and placeholder or ""):gmatch("[^|]+") do
    option.takes_path = option.takes_path or PATH_WORDS[word]
    option.choices[#option.choices + 1] = word:match("^%l+$")
  end
  return option
end

---The words that may follow a command's name, such as `add` in "mcrun instance add".
local function actions_of(name, source)
  local actions = {}
  for action in source:gmatch("\n  mcrun " .. name .. " (%l+)") do
    actions[action] = true
  end
  return text.sorted_keys(actions)
end

---What the main help's list of commands says of each.
local function summaries()
  local by_name = {}
  for _, block in ipairs(help.blocks(command_line.command("run").help)) do
    for name in (block.term and block.term:match("^[%l, ]+$") or ""):gmatch("%l+") do
      by_name[name] = block.text
    end
  end
  return by_name
end

local function describe_command(name, summary)
  local module = command_line.command(name)
  local command = { name = name, summary = summary, help = module.help, options = {} }
  command.actions = actions_of(name, module.help)
  local setters, mentioned = command_line.setters(name), help.mentioned(module.help .. UNIVERSAL)
  for _, option in ipairs(text.sorted_keys(setters)) do
    if mentioned[option] or (module.options or {})[option] then
      table.insert(command.options, describe_option(option, setters[option], module.help))
    end
  end
  return command
end

---@return table run, table[] others by name
function help.commands()
  local summary_of, commands = summaries(), {}
  for _, name in ipairs(command_line.command_names()) do
    table.insert(commands, describe_command(name, summary_of[name] or ""))
  end
  return describe_command("run", ""), commands
end

return help
