-- rcon{}: a console of any server, by its RCON port.
local Owner = require "mcrun.test.owner"
local Rcon = require "mcrun.drivers.console.rcon"
local Side = require "mcrun.game.side"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local secrets = require "mcrun.core.secrets"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local url = require "mcrun.game.url"

local DEFAULT_PORT = 25575

---@class RconSession
---@field private address string
---@field private console RconConsole
local Session = { __name = "rcon" }
Session.__index = Session

---Gives the whole reply without colour codes, whatever it says.
---@param line string
---@param options? {timeout?: number}
---@return string
function Session:command(line, options)
  arguments.check(line, "string", "a command")
  options = arguments.options(options, { timeout = "seconds" }, "command")
  local seconds = options.timeout or Side.DEFAULT_TIMEOUT
  local answered, reply, problem = task.within(seconds, function()
    return self.console:send(line)
  end)
  problem = not answered and "no reply within " .. text.duration(seconds) or problem
  timeline.emit {
    kind = "request",
    side = self.address,
    method = "RCON",
    path = line,
    reply = reply,
    error = problem,
  }
  if problem then
    errors.raise("script", "'%s' on %s: %s", text.shorten(line, 200), self.address, problem)
  end
  return text.plain(reply)
end

---The end of the test does this too.
function Session:close()
  self.console:close()
end

---Logs in to the RCON console of any server.
---@param options {address: string, password?: string} the password defaults to MCRUN_RCON_PASSWORD
---@return RconSession
local function rcon(options)
  -- First, since any failure quotes the author's line.
  if type(options) == "table" and type(options.password) == "string" then
    secrets.add(options.password)
  end
  options = arguments.options(options, { address = "string", password = "string" }, "rcon")
  local address = arguments.check(options.address, "string", "rcon's address")
  local host, port = url.split_address(address)
  local password = options.password or os.getenv("MCRUN_RCON_PASSWORD")
  if not host then
    return arguments.refuse(address, "HOST:PORT", "rcon's address")
  elseif not password then
    error(errors.new("misuse", "rcon needs a password: give one, or set MCRUN_RCON_PASSWORD"))
  end
  port = address:find(":%d+$") and port or DEFAULT_PORT
  local console, problem = Rcon.open { host = host, port = port, password = password }
  if not console then
    errors.raise("script", "%s", problem)
  end
  local session = setmetatable({ address = address, console = console }, Session)
  Owner.current().closers[function()
    session:close()
  end] = true
  return session
end

return { rcon = rcon }
