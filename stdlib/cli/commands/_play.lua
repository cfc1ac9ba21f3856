-- Holds the live game of `mcrun mcp`: takes orders on standard input, and prints a report on each.
local Attempt = require "mcrun.test.attempt"
local Seat = require "mcrun.mcp.seat"
local Signal = require "mcrun.core.signal"
local artifacts = require "mcrun.core.artifacts"
local channel = require "mcrun.mcp.channel"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local scheduler = require "mcrun.host.scheduler"
local task = require "mcrun.core.task"
local terminal = require "mcrun.host.terminal"

local command = {
  help = "_play is for mcrun's own use.\n",
  options = { ["--allow-host"] = command_line.flag },
}

---@param message table
local function send(message)
  io.stdout:write(channel.encode(message))
  io.stdout:flush()
end

---By callbacks, since no task gets its turn while a script is busy.
---@param on_order fun(order: McpOrder)
---@param on_end fun()
local function listen(on_order, on_end)
  local take = channel.reader(on_order, function() end)
  local function on_input(bytes)
    if bytes == "" then
      return on_end()
    end
    take(bytes)
    terminal.read(on_input)
  end
  terminal.read(on_input)
end

---@param options Options
---@return integer, table
function command.run(options)
  if not options.evidence or not options.targets[1] then
    errors.raise("usage", "_play is for mcrun's own use")
  end
  artifacts.store_in(options.evidence)
  local seat = Seat.new(options, function(message)
    send { progress = message }
  end)
  local changed, order, is_over = Signal.new(), nil, false
  local function cancel()
    if not seat:cancel() and order then
      order:cancel()
    end
  end
  local function finish()
    is_over = true
    cancel()
    seat:cancel_tasks()
    changed:notify()
  end
  scheduler.on_stop(function()
    Attempt.is_hurried = true
    finish()
  end)
  listen(function(message)
    if message.verb == "cancel" then
      cancel()
    elseif message.verb == "weigh" then
      seat:weigh()
    else
      order = task.spawn(function()
        send(seat:obey(message))
      end)
    end
  end, finish)
  changed:await(function()
    return is_over
  end)
  if order then
    order:finish()
  end
  send(seat:close())
  return 0, { schema = 1 }
end

return command
