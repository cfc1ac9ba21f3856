-- The globals that a scenario sees.
local Attempt = require "mcrun.test.attempt"
local Player = require "mcrun.api.player"
local Server = require "mcrun.api.server"
local Side = require "mcrun.game.side"
local agents = require "mcrun.api.agents"
local arguments = require "mcrun.core.arguments"
local assertions = require "mcrun.api.assertions"
local clients = require "mcrun.api.clients"
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.api.exceptions"
local files = require "mcrun.core.files"
local inspect = require "mcrun.core.inspect"
local invariants = require "mcrun.api.invariants"
local json = require "mcrun.core.json"
local loader = require "mcrun.api.loader"
local pictures = require "mcrun.api.pictures"
local network = require "mcrun.api.network"
local processes = require "mcrun.api.processes"
local protected = require "mcrun.api.protected"
local rcon = require "mcrun.api.rcon"
local re = require "mcrun.core.re"
local shell = require "mcrun.api.shell"
local spawn_task = require "mcrun.api.tasks"
local steps = require "mcrun.api.steps"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local waits = require "mcrun.api.waits"

local api = {}

Side.before_command = require("mcrun.test.undo").foresee

---The environment that was filled last.
---@type table
api.latest_globals = nil

---Standard error under --format json. Kept, since a scenario may change Lua's own.
---@type file*
local stdout

---@param ... table later ones win
---@return table
local function merged(...)
  local result = {}
  for _, source in ipairs { ... } do
    for key, value in pairs(source) do
      result[key] = value
    end
  end
  return result
end

---@param show fun(value: any): string
---@param separator string
---@return fun(...: any)
local function printer(show, separator)
  return function(...)
    local parts = table.pack(...)
    for index = 1, parts.n do
      parts[index] = type(parts[index]) == "string" and parts[index] or show(parts[index])
    end
    timeline.emit { kind = "print", text = table.concat(parts, separator) }
  end
end

---Starts a process, or a task that runs whenever the others wait. Either ends with the test.
---@param what table|function a command, or a function to run as a task
---@param ... any
---@return Child|ScenarioTask
local function spawn(what, ...)
  if type(arguments.check(what, "table|function", "spawn's argument")) == "function" then
    return spawn_task(what --[[@as function]], ...)
  end
  return processes.spawn(what --[[@as table]])
end

---Waits, while the game and other tasks go on.
---@param seconds number
local function sleep(seconds)
  task.sleep(arguments.check(seconds, "seconds", "sleep's argument"))
end

---Opens a prompt here, with the locals in scope and the test's clock held. Without a terminal it
---does nothing.
local function pause()
  require("mcrun.repl.pause").here()
end

---Does what happens between two tests: restarts a server that has gone, brings back a `client` that
---was kicked or died, and begins the chat and the logs anew.
local function recover()
  Attempt.current.game:mend()
end

---As `local _ENV = confined(_ENV);`, it leaves the rest of a file the game, but no file, process or
---address. It is for Lua that a model wrote.
---@param globals table
---@return table globals
local function confined(globals)
  return (require "mcrun.api.confined"(arguments.check(globals, "table", "confined's argument")))
end

---The steady clock of deadlines, which stops while the game starts.
---@return number seconds
local function now()
  return task.now()
end

---Writes to the console and the timeline, and shows what tables hold.
local log = printer(inspect, " ")

-- In Lua's own table, so that no way of reaching it can end a run green.
function package.loaded.os.exit()
  errors.raise("exit", "os.exit() was called; a test ends by returning, by skip() or by an error")
end

local SHARED = merged(
  _G,
  protected,
  assertions,
  steps,
  agents,
  clients,
  exceptions,
  invariants,
  network,
  pictures,
  rcon,
  {
    assert_always = waits.assert_always,
    assert_never = waits.assert_never,
    wait_until = waits.wait_until,
    retry = waits.retry,
    arena = require "mcrun.api.arena",
    together = require "mcrun.api.together",
    bot = require("mcrun.api.bots").one,
    bots = require("mcrun.api.bots").many,
    bedrock_client = require("mcrun.api.bedrock").client,
    gametest = require "mcrun.api.gametest",
    expect = require "mcrun.api.expect",
    variables = require "mcrun.api.variables",
    probe = require "mcrun.api.probe",
    modlab = require "mcrun.api.modlab",
    mark = require("mcrun.api.streams").mark,
    server = Server.new("server"),
    client = Player.new("client"),
    spawn = spawn,
    sleep = sleep,
    pause = pause,
    recover = recover,
    confined = confined,
    now = now,
    log = log,
    print = printer(tostring, "\t"),
    json = {
      decode = json.decode,
      ---`json.encode(value, pretty?)` gives JSON text, with every digit of its numbers.
      ---@return string
      encode = json.encode,
      null = json.null,
      ---A list that is encoded as `[]` while it is empty.
      ---@return any[]
      array = json.array,
    },
    re = { compile = re.compile, find = re.find, match = re.match, escape = re.escape },
  }
)

---Makes reading a global that was never set an error: a misspelt name would compare as nil.
---@param globals table
local function make_strict(globals)
  local declared = {}
  setmetatable(globals, {
    __newindex = function(_, name, value)
      declared[name] = true
      rawset(globals, name, value)
    end,
    __index = function(_, name)
      if not declared[name] then
        errors.raise("misuse", "undefined global '%s'%s", name, text.suggestion(name, globals))
      end
    end,
  })
end

---@param extras table<string, any>
---@return table<string, any> globals those of every scenario, and these
function api.names(extras)
  return merged(SHARED, extras)
end

---Fills the table that is a scenario file's environment.
---@param globals table
---@param path string the file's
---@param extras table<string, any> further globals
function api.install(globals, path, extras)
  for name, value in pairs(api.names(extras)) do
    globals[name] = value
  end
  globals._G, api.latest_globals = globals, globals
  stdout = io.output(stdout) --[[@as file*]]
  globals.os = merged(os, { execute = shell.execute })
  globals.io = merged(io, { popen = shell.popen, stdout = stdout })
  globals.require = loader.new_require(files.folder_of(path), globals)
  function globals.load(chunk, name, mode, ...)
    return load(chunk, name, mode, select("#", ...) == 0 and globals or ...)
  end
  function globals.loadfile(file, mode, ...)
    return loadfile(file, mode, select("#", ...) == 0 and globals or ...)
  end
  function globals.dofile(file)
    return assert(globals.loadfile(file))()
  end
  make_strict(globals)
end

return api
