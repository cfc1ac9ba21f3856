-- The command line.
local client_settings = require "mcrun.game.client.settings"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local keys = require "mcrun.game.keys"
local randomness = require "mcrun.test.randomness"
local re = require "mcrun.core.re"
local run_options = require "mcrun.core.run_options"
local schema = require "mcrun.core.schema"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local options = {}

---@class Options
---@field command string
---@field targets {path: string, is_json?: boolean}[] the words that are no options
---@field probes table<string, string>
---@field params table<string, string>
---@field mods {path: string, side?: string}[]
---@field datapacks string[]
---@field textures string[] client jars and resource packs; the first that has a texture gives it
---@field instance? string
---@field side? string
---@field client? string
---@field driver? "probe"|"console"
---@field save? string
---@field address? Address
---@field rcon? Address
---@field bedd? table<string, string|true> which of Be.D.D.'s games each side is
---@field filter? Regex
---@field tags? string[]
---@field shuffle? boolean
---@field timeout? number
---@field retries? integer
---@field seed? integer
---@field jobs? integer
---@field shard? Shard
---@field given {name: string, value?: string}[] the options as they were written
---@field no_build? boolean
---@field watch? boolean
---@field evidence? string
---@field format? string
---@field bail? boolean
---@field keep_running? boolean
---@field fresh? boolean
---@field live? boolean
---@field pause_on_fail? boolean
---@field update_screenshots? boolean
---@field help? boolean
---@field version? boolean
---@field [string] any a subcommand's own, with "_" for "-"

---A module in cli/commands.
---@class Command
---@field help string
---@field options? table<string, Setter|"flag"> beside the common ones
---@field run fun(options: Options, mistake: Failure?): integer, table the exit code, and what --format json prints

local COMMANDS = {
  _cue = true,
  _keep = true,
  _play = true,
  _relay = true,
  _release = true,
  _work = true,
  check = true,
  compile = true,
  conform = true,
  doctor = true,
  init = true,
  instance = true,
  matrix = true,
  mcp = true,
  mod = true,
  merge = true,
  ps = true,
  repl = true,
  report = true,
  stop = true,
  up = true,
}

---What those who come from other tools type, by its letters in lower case.
local INSTEAD = {
  cases = "use 'mcrun matrix FILE'",
  evidencedir = "use --evidence",
  family = "use --instance",
  junit = "every run writes junit.xml into its --evidence",
  preflightonly = "use 'mcrun doctor'",
  scenario = "a scenario's file needs no option",
  stoponfail = "use --bail",
}

---@alias Setter fun(parsed: Options, value: string, option: string)

---An option that takes no value.
options.flag = "flag"

---@param option string
---@return string
local function field_of(option)
  return (option:sub(3):gsub("-", "_"))
end

---An option whose value is stored under its name.
---@param rule Rule
---@return Setter
function options.value(rule)
  return function(parsed, value, option)
    parsed[field_of(option)] = rule(value, option)
  end
end

---@param side? string
---@return Setter
local function mod_for(side)
  return function(parsed, value)
    table.insert(parsed.mods, { path = value, side = side })
  end
end

---@type table<string, Setter|"flag">
local COMMON = {
  ["--bail"] = options.flag,
  ["--fresh"] = options.flag,
  ["--keep-running"] = options.flag,
  ["--live"] = options.flag,
  ["--pause-on-fail"] = options.flag,
  ["--update-screenshots"] = options.flag,
  ["--help"] = options.flag,
  ["--version"] = options.flag,
  ["--instance"] = options.value(schema.string),
  ["--evidence"] = options.value(schema.string),
  ["--save"] = options.value(schema.string),
  ["--side"] = options.value(keys.side),
  ["--driver"] = options.value(keys.driver),
  ["--client"] = options.value(client_settings.mode_rule),
  ["--format"] = options.value(schema.choice("text", "json")),
  ["--timeout"] = options.value(schema.number(0.001, 86400 * 365)),
  ["--seed"] = options.value(schema.number(0, randomness.LARGEST_SEED, true)),
  ["--address"] = options.value(keys.address),
  ["--rcon"] = options.value(keys.address),
  ["--filter"] = options.value(function(value, option)
    return re.compile(schema.pattern(value, option))
  end),
  ["--mod"] = mod_for(nil),
  ["--server-mod"] = mod_for("server"),
  ["--client-mod"] = mod_for("client"),
  ["--datapack"] = function(parsed, value)
    table.insert(parsed.datapacks, value)
  end,
  ["--textures"] = function(parsed, value, option)
    if not files.kind(value) then
      errors.raise("usage", "%s: there is no file or folder %s", option, value)
    end
    table.insert(parsed.textures, value)
  end,
  ["--json"] = function(parsed, value)
    table.insert(parsed.targets, { path = value, is_json = true })
  end,
  ["--set"] = function(parsed, value, option)
    local key, content = value:match("^([^=]+)=(.*)$")
    parsed.params[key or schema.mismatch(value, option, "KEY=VALUE")] = content
  end,
  ["--bedd"] = function(parsed, value, option)
    local side, which = value:match("^(%l+)=(.+)$")
    side = side or value
    if side ~= "client" and side ~= "server" then
      schema.mismatch(value, option, "client or server, perhaps with =PID, =INSTANCE or =LABEL")
    end
    parsed.bedd = tables.merge({}, parsed.bedd, { [side] = which or true })
  end,
  ["--probe"] = function(parsed, value, option)
    local side, base = value:match("^([%w_-]+)=(https?://[^%s@?#]+)$")
    local wanted = "SIDE=URL, as in server=http://127.0.0.1:39001"
    parsed.probes[side or schema.mismatch(value, option, wanted)] = base
  end,
}

---@param name string
---@return Command
function options.command(name)
  return (require("mcrun.cli.commands." .. name))
end

---@return string[] names of the subcommands that are for users, in order
function options.command_names()
  local names = {}
  for _, name in ipairs(text.sorted_keys(COMMANDS)) do
    names[#names + 1] = not name:find("^_") and name or nil
  end
  return names
end

---Every option that a command takes.
---@param name string
---@return table<string, Setter|"flag">
function options.setters(name)
  return tables.merge({}, COMMON, options.command(name).options)
end

---@param parsed Options
---@param word string
---@param take_next fun(): string?
local function parse_option(parsed, word, take_next)
  local setters = options.setters(parsed.command)
  local name, value = word:match("^([^=]+)=(.*)$")
  name = name or word == "-h" and "--help" or word
  local setter = setters[name]
  if not setter then
    local instead = INSTEAD[name:lower():gsub("%-", "")]
    local hint = instead and "; " .. instead or text.suggestion(name, setters)
    errors.raise("usage", "unknown option %s%s", word, hint)
  elseif setter ~= options.flag then
    value = value or take_next()
    if not value or value == "" or setters[value] then
      errors.raise("usage", "%s needs a value", name)
    end
    setter(parsed, value, name)
  elseif value then
    errors.raise("usage", "%s takes no value", name)
  else
    parsed[field_of(name)] = true
  end
  table.insert(parsed.given, { name = name, value = value })
end

---The options as words again, for another mcrun.
---@param parsed Options
---@param left_out table<string, true> by name
---@return string[]
function options.words(parsed, left_out)
  local words = {}
  for _, option in ipairs(parsed.given) do
    local word = option.value and option.name .. "=" .. option.value or option.name
    words[#words + 1] = not left_out[option.name] and word or nil
  end
  return words
end

---Reads on after a mistake, so that --format and --evidence still say where to report it.
---The result becomes the `run_options`.
---@param words string[]
---@return Options options, Failure? mistake the first
function options.parse(words)
  local parsed = { command = "run", targets = {}, given = {}, probes = {}, params = {} }
  parsed.mods, parsed.datapacks, parsed.textures = {}, {}, {}
  local index, mistake, only_files = 0, nil, false
  local function take_next()
    index = index + 1
    return words[index]
  end
  for word in take_next do
    local is_first = parsed.command == "run" and #parsed.targets == 0
    if word == "--" and not only_files then
      only_files = true
    elseif word:find("^%-.") and not only_files then
      local _, failure = xpcall(parse_option, errors.catch, parsed, word, take_next)
      mistake = mistake or failure
    elseif word == "help" and is_first and not only_files then
      parsed.help = true
    elseif COMMANDS[word] and is_first and not only_files then
      parsed.command = word
    else
      table.insert(parsed.targets, { path = word })
    end
  end
  run_options.adopt(parsed)
  return parsed, mistake
end

return options
