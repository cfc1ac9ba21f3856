-- The stage itself: commands that set a scene, and take it down when the check ends.
local Subject = require "mcrun.cli.conform.subject"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local steps = require "mcrun.api.steps"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local waits = require "mcrun.api.waits"

local cannot_check = Subject.cannot_check

---A row of blocks from west to east: the player stands at 0, and works at 2.
---@class Stage
---@field server? Subject
---@field client? Subject
---@field player? string who may be moved about
---@field no_player string why there is none
---@field dimension string
---@field private anchor? {x: number, z: number, dimension?: string}
---@field private site? Point the west end of the floor, once it has been found empty
---@field private is_fake? boolean the player comes and goes
---@field private namespace? string before a command
---@field private is_allowed? boolean a client's commands are obeyed
---@field private done table<string, true> during this check
local Stage = {}
Stage.__index = Stage

---How long a side may take to see what another has done.
Stage.PATIENCE = 5
Stage.OVERWORLD = "minecraft:overworld"
Stage.LENGTH = 4
Stage.OWN_PLAYER = "Conform"

---@param cast {server?: Subject, client?: Subject, player?: string, no_player: string}
---@return Stage
function Stage.new(cast)
  return setmetatable(tables.merge({ done = {}, dimension = Stage.OVERWORLD }, cast), Stage)
end

local last_marker = 0

---A word that no other run has used, so that an old line cannot stand in for a new one.
---@return string word of 16 characters, which is a player's longest name
function Stage.marker()
  last_marker = math.max(last_marker + 1, math.floor(system.now() * 1e6))
  return ("mcrun%011x"):format(last_marker % (1 << 44))
end

---The first of the sides that has a route.
---@param path string
---@return Subject
function Stage:witness(path)
  local found = self.server and self.server:has(path) and self.server or self.client or self.server
  assert(found):need(path)
  return found --[[@as Subject]]
end

---Without a server's console, only the effect of a command shows that the player may use it.
---@private
---@param client Subject
function Stage:need_permission(client)
  client:need("/chat/tail")
  if self.is_allowed == nil then
    local marker = Stage.marker()
    client:call("/command", { cmd = ('tellraw @s "%s"'):format(marker) })
    self.is_allowed = waits.poll(1, function()
      return client:call("/chat/tail").last == marker
    end) == true
  end
  if not self.is_allowed then
    cannot_check("needs commands: attach the server too, or make the player an operator")
  end
end

---@private
---@return Side commander
function Stage:need_commands()
  local commander = assert(self.server or self.client)
  commander:need("/command")
  if not self.server then
    self:need_permission(commander)
  end
  return commander.side
end

---@param format string
---@param ... any
---@return CommandResult
function Stage:try(format, ...)
  local side, line = self:need_commands(), format:format(...)
  -- On Bukkit a plugin may have taken the plain name of `tp` or `clear` for a command of its own.
  self.namespace = self.namespace
    or self.server and calls.command(side, "minecraft:list").outcome == "ok" and "minecraft:"
    or ""
  line = self.namespace .. line
  if self.dimension ~= Stage.OVERWORLD then
    line = ("%sexecute in %s run %s"):format(self.namespace, self.dimension, line)
  end
  return calls.command(side, line)
end

---@param result CommandResult
---@return boolean
local function is_refused(result)
  return result.outcome == "invalid" or result.outcome == "failed"
end

---A game that refuses a command cannot be checked this way.
---@param line string
---@param result CommandResult
---@return CommandResult
local function unless_refused(line, result)
  if is_refused(result) then
    cannot_check("the game refused '%s': %s", line, result.output:match("[^\n]*"))
  end
  return result
end

---@param format string
---@param ... any
---@return CommandResult
function Stage:run(format, ...)
  return unless_refused(format:format(...), self:try(format, ...))
end

---Has something done when the check ends, however it ends.
---@param undo function
function Stage.finally(undo)
  local is_done = false
  -- Twice, since Ctrl-C cuts short the deferred function that it meets.
  for _ = 1, 2 do
    steps.defer(function()
      if not is_done then
        undo()
        is_done = true
      end
    end)
  end
end

---@param line string
function Stage:put_back(line)
  local result = self:try("%s", line)
  if is_refused(result) then
    errors.raise("check", "not put back: the game refused '%s': %s", line, result.output)
  end
end

---Runs a command, and another that takes it back when the check ends.
---@param line string
---@param undo string
---@param only_if_changed? boolean if the command changed nothing, the undoing would destroy
---@return CommandResult
function Stage:change(line, undo, only_if_changed)
  self:need_commands()
  local may_have_changed = true
  -- In a task of its own: a command that an interruption had dropped could overtake its undoing.
  local command = task.spawn(function()
    local result = self:try("%s", line)
    may_have_changed = not is_refused(result)
      and not (only_if_changed and result.outcome == "unchanged")
    return result
  end)
  Stage.finally(function()
    command:finish()
    if may_have_changed then
      self:put_back(undo)
    end
  end)
  local result = command:join()
  return unless_refused(line, result)
end

---@private
---@param deed string
---@return boolean is_first whether this check has not asked for it before
function Stage:first_time(deed)
  if self.done[deed] then
    return false
  end
  self.done[deed] = true
  steps.defer(function()
    self.done[deed] = nil
  end)
  return true
end

return Stage
