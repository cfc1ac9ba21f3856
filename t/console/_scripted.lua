-- A console that lays out and words its log as each loader does, opened through the real driver.
local Output = require "mcrun.core.output"
local Side = require "mcrun.game.side"
local Signal = require "mcrun.core.signal"
local driver = require "mcrun.drivers.console"
local task = require "mcrun.core.task"

local scripted = {}

local function vanilla_prefix(level, thread)
  return ("[12:00:00] [%s/%s]: "):format(thread, level)
end

local function bukkit_prefix(level)
  return ("[12:00:00 %s]: "):format(level)
end

local function brigadier(server, line)
  server:log("Unknown or incomplete command, see below for error")
  server:log(line .. "<--[HERE]")
end

---Paper sends both lines as one message.
local function paper(server, line)
  server:log("Unknown or incomplete command, see below for error\n" .. line .. "<--[HERE]")
end

local function saying(message)
  return function(server)
    server:log(message)
  end
end

scripted.KINDS = {
  vanilla = { loader = "vanilla", prefix = vanilla_prefix, unknown = brigadier },
  ["vanilla 1.12"] = {
    loader = "vanilla",
    prefix = vanilla_prefix,
    unknown = saying "Unknown command. Try /help for a list of commands",
    no_scores = "Player %s has no scores recorded",
  },
  ["fabric in development"] = {
    loader = "fabric",
    prefix = function(level, thread, logger)
      local format = "\27[34m[12:00:00]\27[m \27[32m[%s/%s]\27[m \27[36m(%s)\27[m \27[0m"
      return format:format(thread, level, logger or "Minecraft")
    end,
    unknown = brigadier,
  },
  forge = {
    loader = "forge",
    prefix = function(level, thread, logger)
      local format = "> \r\27[K\27[32m[12:00:00] [%s/%s] [%s]: "
      return format:format(thread, level, logger or "minecraft/MinecraftServer")
    end,
    unknown = brigadier,
  },
  neoforge = {
    loader = "neoforge",
    prefix = function(level, thread, logger)
      local format = "[021月2027 12:00:00.123] [%s/%s] [%s/]: "
      return format:format(thread, level, logger or "net.minecraft.server.MinecraftServer")
    end,
    unknown = brigadier,
    newline = "\r\n",
  },
  paper = { loader = "paper", prefix = bukkit_prefix, unknown = paper, is_bukkit = true },
  ["paper 1.16"] = {
    loader = "paper",
    prefix = bukkit_prefix,
    unknown = saying 'Unknown command. Type "/help" for help.',
    is_bukkit = true,
  },
  ["paper with a logging plugin"] = {
    loader = "paper",
    prefix = function(level)
      return ("2027.01.02 %d | %s | "):format(math.random(1000), level)
    end,
    unknown = paper,
    is_bukkit = true,
    is_unknown_layout = true,
  },
  folia = { loader = "folia", prefix = bukkit_prefix, unknown = paper, is_bukkit = true },
}

local Server = {}
Server.__index = Server

---@param how? {level?: string, thread?: string, logger?: string}
function Server:log(message, how)
  how = how or {}
  local prefix = self.kind.prefix(how.level or "INFO", how.thread or "Server thread", how.logger)
  self:print(prefix .. message .. "\n")
end

function Server:print(bytes)
  self.output:write((bytes:gsub("\n", self.kind.newline or "\n")))
  self.process.changed:notify()
end

function Server:execute(line)
  self.received[#self.received + 1] = line
  local kind, command = self.kind, self.commands[line]
  local holder, topic = line:match("^scoreboard players list (.*)"), line:match("^bukkit:help (.*)")
  if type(command) == "string" then
    self:log(command)
  elseif command then
    command(self)
  elseif holder and not kind.is_bukkit then
    self:log((kind.no_scores or "%s has no scores to show"):format(holder))
  elseif topic and kind.is_bukkit then
    self:log("No help for " .. topic)
  else
    kind.unknown(self, line)
  end
end

---`commands` maps a whole line to its feedback, or to a function of the server.
---@return table server with `side` and `received`
function scripted.open(name, commands, startup, notes)
  local server = setmetatable(
    { kind = scripted.KINDS[name], commands = commands, received = {}, output = Output.new(name) },
    Server
  )
  server.process = { changed = Signal.new() }
  function server.process.write(_, bytes)
    task.spawn(function()
      for line in bytes:gmatch("[^\n]+") do
        if not server.process.code then
          server:execute(line)
        end
      end
    end)
  end
  for _, message in ipairs(startup or {}) do
    server:log(message)
  end
  server.side = Side.new("scripted", driver)
  server.side:open {
    process = server.process,
    output = server.output,
    loader = server.kind.loader,
    notes = notes,
  }
  server.side:restart_streams()
  defer(function()
    server.side:close()
    server.output:close()
  end)
  server.handle = require("mcrun.api.server").new("scripted")
  server.handle.side = server.side
  return server
end

return scripted
