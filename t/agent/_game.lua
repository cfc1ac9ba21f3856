-- Starts the stand-in for Mojang's server, with the agent in it.
local harness = require "../_harness"
local http = require "mcrun.core.http"
local java = require "mcrun.game.java"
local system = require "mcrun.host.system"

local TOKEN = "the-token-of-this-test"
local BUILT = harness.ROOT .. "/build/t/"

local Game = { JAVA = java.find(25), JAR = BUILT .. "game.jar", PAPER = BUILT .. "game-paper.jar" }
Game.TOKEN, Game.__index = TOKEN, Game

---What follows `java` in the command that starts it.
function Game.args(jars, loaders)
  return {
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Dmcrun.probe.audit=true",
    "-Dloaders=" .. (loaders or ""),
    "-jar",
    BUILT .. "game-launcher.jar",
    jars or Game.JAR,
    "net.minecraft.server.Main",
  }
end

---Takes `jars`, `loaders`, `task`, `thread`, `ready`, and `mode` for the game's own argument.
function Game.start(options)
  local port, agent = system.free_port(), harness.ROOT .. "/build/share/mcrun-probe.jar"
  local command =
    { Game.JAVA, "-javaagent:" .. agent, table.unpack(Game.args(options.jars, options.loaders)) }
  table.insert(command, 2, "-Dtask=" .. (options.task or ""))
  table.insert(command, 2, "-Dthread=" .. (options.thread or "Server thread"))
  command[#command + 1] = options.mode
  command.env = { MCRUN_PROBE_PORT = port, MCRUN_PROBE_TOKEN = TOKEN }
  command.cwd, command.ready = harness.folder(), options.ready or "mcrun probe listening"
  return setmetatable({ process = spawn(command), url = "http://127.0.0.1:" .. port }, Game)
end

---Writes a game that lacks these methods.
function Game.without(methods, copy)
  local launcher = BUILT .. "game-launcher.jar"
  local process = spawn { Game.JAVA, "-jar", launcher, "--without", methods, Game.JAR, copy }
  assert_eq(process:wait(), 0, process:output())
  -- The copy finds the libraries through the original, which comes second.
  return copy .. "," .. Game.JAR
end

---Gives the status and the decoded reply. A request with a body is a POST.
function Game:send(path, body)
  local request = { method = body and "POST" or "GET", url = self.url .. path }
  request.headers, request.body = { "X-Mcdev-Token: " .. TOKEN }, body and json.encode(body)
  local status, text = http.send(request, 20)
  return status, status and json.decode(text)
end

function Game:data(path, body)
  local status, reply = self:send(path, body)
  assert_eq(status, 200, json.encode(reply))
  return reply.data
end

---Checks the status of a refusal, and gives its message.
function Game:refuses(expected, path, body)
  local status, reply = self:send(path, body)
  assert_eq(status, expected, path .. " " .. json.encode(reply))
  return reply.error.message
end

function Game:command(line)
  return self:data("/command", { cmd = line })
end

---Checks those members of a reply that `expected` has.
function Game:gives(path, body, expected)
  local data, found = self:data(path, body), {}
  for key in pairs(expected) do
    found[key] = data[key]
  end
  assert_eq(found, expected, path)
  return data
end

return Game
