-- The command line.
local errors = require "mcrun.core.errors"
local instance = require "mcrun.game.instance"
local regex = require "mcrun.host.regex"
local schema = require "mcrun.core.schema"
local text = require "mcrun.core.text"
local url = require "mcrun.game.url"

local options = {}

options.HELP = [[
mcrun runs end-to-end tests of Minecraft mods, plugins and servers.

Usage:
  mcrun [options] FILE|DIR...   run .lua and .json scenarios
  mcrun --json FILE             run FILE as a JSON scenario; - is standard input
  mcrun compile FILE            print the Lua that a JSON scenario runs as
  mcrun check FILE|DIR...       find mistakes without starting anything

The game:
  --instance NAME|FILE      from instances/, or the built-in 'sandbox'
  --side server|client|both which of the instance's sides to start
  --client bot|none         what plays the client
  --probe SIDE=URL          attach to a running probe; the token is MCRUN_TOKEN
  --address HOST:PORT       attach: the client is a bot on that server

The run:
  --filter RE               only the tests whose name matches
  --bail                    stop at the first failure
  --timeout SECONDS         the limit for each test (default 300)
  --set KEY=VALUE           params.KEY in the scenario
  --evidence DIR            default mcrun-results/<time>/
  --format text|json        json prints the result as JSON
  --help, --version

Exit codes: 0 passed, 1 failed or checked nothing, 2 not run, 3 the game could not
start or lacks something the test needs.
]]

---@class Options
---@field command "run"|"compile"|"check"
---@field targets {path: string, is_json?: boolean}[]
---@field probes table<string, string>
---@field params table<string, string>
---@field instance? string
---@field side? string
---@field client? string
---@field address? Address
---@field filter? Regex
---@field timeout? number
---@field evidence? string
---@field format? string
---@field bail? boolean
---@field help? boolean
---@field version? boolean

local COMMANDS = { compile = true, check = true }
local FLAGS =
  { ["--bail"] = "bail", ["--help"] = "help", ["-h"] = "help", ["--version"] = "version" }

---@alias Setter fun(parsed: Options, value: string, option: string)

---@param rule Rule
---@return Setter
local function plain(rule)
  return function(parsed, value, option)
    parsed[option:sub(3)] = rule(value, option)
  end
end

---@type table<string, Setter>
local SETTERS = {
  ["--instance"] = plain(schema.string),
  ["--evidence"] = plain(schema.string),
  ["--side"] = plain(instance.side_rule),
  ["--client"] = plain(instance.client_mode_rule),
  ["--format"] = plain(schema.choice("text", "json")),
  ["--timeout"] = plain(schema.number(0.001, 86400 * 365)),
  ["--filter"] = plain(function(value, option)
    local compiled, problem = regex.compile(value)
    return compiled or schema.refuse(option, "bad pattern: %s", problem)
  end),
  ["--address"] = plain(function(value, option)
    local host, port = url.split_address(value)
    return host and { host = host, port = port } or schema.mismatch(value, option, "HOST:PORT")
  end),
  ["--json"] = function(parsed, value)
    table.insert(parsed.targets, { path = value, is_json = true })
  end,
  ["--set"] = function(parsed, value, option)
    local key, content = value:match("^([^=]+)=(.*)$")
    parsed.params[key or schema.mismatch(value, option, "KEY=VALUE")] = content
  end,
  ["--probe"] = function(parsed, value, option)
    local side, base = value:match("^([%w_-]+)=(https?://[^%s@?#]+)$")
    parsed.probes[side or schema.mismatch(
      value,
      option,
      "SIDE=URL, as in server=http://127.0.0.1:39001"
    )] =
      base
  end,
}

---@param parsed Options
---@param word string
---@param take_next fun(): string?
local function parse_option(parsed, word, take_next)
  local name, value = word:match("^([^=]+)=(.*)$")
  name = name or word
  if FLAGS[word] then
    parsed[FLAGS[word]] = true
  elseif SETTERS[name] then
    value = value or take_next()
    if not value or value == "" or SETTERS[value] or FLAGS[value] then
      errors.raise("usage", "%s needs a value", name)
    end
    SETTERS[name](parsed, value, name)
  else
    local suggestion = text.suggestion(name, SETTERS)
    errors.raise(
      "usage",
      "unknown option %s%s",
      word,
      suggestion ~= "" and suggestion or text.suggestion(name, FLAGS)
    )
  end
end

---Reads on after a mistake, so that --format and --evidence still say where to report it.
---@param words string[]
---@return Options options, Failure? mistake the first
function options.parse(words)
  local parsed = { command = "run", targets = {}, probes = {}, params = {} }
  local index, mistake, only_files = 0, nil, false
  local function take_next()
    index = index + 1
    return words[index]
  end
  for word in take_next do
    if word == "--" and not only_files then
      only_files = true
    elseif word:find("^%-.") and not only_files then
      local _, failure = xpcall(parse_option, errors.catch, parsed, word, take_next)
      mistake = mistake or failure
    elseif
      COMMANDS[word]
      and parsed.command == "run"
      and #parsed.targets == 0
      and not only_files
    then
      parsed.command = word
    else
      table.insert(parsed.targets, { path = word })
    end
  end
  return parsed, mistake
end

return options
