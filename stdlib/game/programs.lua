-- The programs of one game, by name.
local Program = require "mcrun.game.program"
local task = require "mcrun.core.task"
local workspace = require "mcrun.game.workspace"

---@class Programs
---@field running table<string, Program>
local Programs = {}
Programs.__index = Programs

---@return Programs
function Programs.new()
  return setmetatable({ running = {} }, Programs)
end

---Returns when the program is ready. One that was started before starts again as it was.
---@param name string
---@param make_launch fun(): Launch
---@param on_exit? OnExit
---@return Program
function Programs:start(name, make_launch, on_exit)
  local program = self.running[name]
  if program then
    program:halt()
  else
    program = Program.new(name, make_launch())
    self.running[name] = program
  end
  program:start(on_exit)
  return program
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

---The games go first, side by side, and then what they may need, such as a display.
---@return Failure? crash
function Programs:dispose_all()
  local first_crash
  for _, is_game in ipairs { true, false } do
    local disposals = {}
    for name, program in pairs(self.running) do
      if is_game == (program.launch.stop ~= nil) then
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

return Programs
