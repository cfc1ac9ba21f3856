-- The programs of one game, by name: children of this run, or held by a warm game's keeper.
local Program = require "mcrun.game.program"
local janitor = require "mcrun.game.janitor"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local workspace = require "mcrun.game.workspace"

local MEMORY_SAMPLE_SECONDS = 0.25
local MEGABYTE = 1024 * 1024

---@class Programs
---@field running table<string, Program>
---@field warm? Warm
---@field private unclaimed table<string, KeptProgram> running in the keeper since an earlier run
---@field private memory_guard? Task
local Programs = {}
Programs.__index = Programs

---@return Programs
function Programs.new()
  return setmetatable({ running = {}, unclaimed = {} }, Programs)
end

---From now on programs run in this keeper, and those that it holds are taken over.
---@param warm Warm
function Programs:use(warm)
  self.warm = warm
  tables.merge(self.unclaimed, warm.record and warm.record.programs)
end

---@param name string
---@return Launch? launch that `start` will use, if there is one already
function Programs:launch_of(name)
  local known = self.running[name] or self.unclaimed[name]
  return known and known.launch
end

---@private
---@param name string
---@param on_exit? OnExit
---@return Program
function Programs:adopt(name, on_exit)
  local kept = self.unclaimed[name]
  local program = Program.new(name, kept.launch, self.warm:starter(name, true))
  self.running[name], self.unclaimed[name] = program, nil
  program:adopt(kept.ready, on_exit)
  return program
end

---Returns when the program is ready. One that this run has started before starts again as it was.
---@param name string
---@param make_launch fun(): Launch
---@param on_exit? OnExit
---@return Program
function Programs:start(name, make_launch, on_exit)
  local program = self.running[name]
  if self.unclaimed[name] then
    return self:adopt(name, on_exit)
  elseif program then
    program:halt()
  else
    program = Program.new(name, make_launch(), self.warm and self.warm:starter(name))
    self.running[name] = program
    if self.warm and program.launch.scratch then
      janitor.dismiss(program.launch.scratch)
    end
  end
  program:start(on_exit)
  return program
end

---@private
---@return number megabytes
function Programs:memory()
  local bytes = 0
  for _, program in pairs(self.running) do
    local process = program.process
    bytes = bytes + (process.pid and not process.code and system.memory_of(process.pid) or 0)
  end
  return bytes / MEGABYTE
end

---Kills them all whenever together they hold more than the limit.
---@param limit number megabytes
function Programs:limit_memory(limit)
  self.memory_guard = task.spawn(function()
    while true do
      task.sleep(MEMORY_SAMPLE_SECONDS)
      local used = self:memory()
      for _, program in pairs(used > limit and self.running or {}) do
        program:condemn(("the game held %.0f MB, and memoryLimitMb is %s"):format(used, limit))
      end
    end
  end)
end

---Stops a program, if there is one of that name, and removes its scratch folder.
---@param name string
---@return Failure? crash
function Programs:dispose(name)
  local program = self.running[name]
  if not program then
    return nil
  end
  self.running[name] = nil
  local crash = program:halt()
  if program.launch.scratch then
    workspace.remove(program.launch.scratch)
  end
  return crash
end

---Clients go first, then servers, then what those may need, such as a display.
---@return Failure? crash
function Programs:dispose_all()
  if self.warm then
    self.warm:keep(nil)
  end
  for _, name in ipairs(text.sorted_keys(self.unclaimed)) do
    self:adopt(name)
  end
  local first_crash
  for _, way_to_stop in ipairs { "quit", "input", false } do
    local disposals = {}
    for name, program in pairs(self.running) do
      if way_to_stop == (program.launch.stop or false) then
        disposals[#disposals + 1] = function()
          local crash = self:dispose(name)
          first_crash = first_crash or crash
        end
      end
    end
    task.all(disposals)
  end
  return first_crash
end

---Has the keeper hold all that is running now, however this run ends.
---@param instance Instance
---@return boolean kept false if something has ended, which leaves nothing worth keeping
function Programs:keep(instance)
  local kept, earlier = tables.merge({}, self.unclaimed), self.warm.record
  for name, program in pairs(self.running) do
    if not program.is_running then
      return false
    end
    kept[name] =
      { launch = program.launch, pid = program.process.pid, ready = program.ready or nil }
  end
  local since = earlier and earlier.since or os.time()
  self.warm:keep { name = instance.name, file = instance.file, since = since, programs = kept }
  return true
end

---Ends this run's part: a warm game stays, and any other stops.
---@param instance? Instance that of a warm game which is fit to stay
---@return Failure? crash
function Programs:close(instance)
  if self.memory_guard then
    self.memory_guard:cancel()
  end
  local crash
  if self.warm and instance and self:keep(instance) then
    for _, program in pairs(self.running) do
      program:release()
    end
  else
    crash = self:dispose_all()
  end
  if self.warm then
    self.warm:leave()
  end
  return crash
end

return Programs
