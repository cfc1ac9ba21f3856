local scheduler = require "mcrun.host.scheduler"
local task = require "mcrun.core.task"

return function(arguments)
  task.spawn(function()
    local ok, problem = xpcall(dofile, debug.traceback, arguments[1])
    if not ok then
      print(problem)
    end
    scheduler.finish(ok and 0 or 1)
  end)
end
