-- The entry point: reads the command line, runs a subcommand and reports how that went.
local errors = require "mcrun.core.errors"
local github = require "mcrun.report.github"
local json = require "mcrun.core.json"
local options = require "mcrun.cli.options"
local scheduler = require "mcrun.host.scheduler"
local secrets = require "mcrun.core.secrets"
local standard_streams = require "mcrun.cli.standard_streams"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local version = require "mcrun.version"

local EXIT_NOT_RUN, EXIT_ERROR = 2, 3

---@param parsed Options
---@param mistake? Failure
---@return integer exit_code, table document
local function dispatch(parsed, mistake)
  local command = options.command(parsed.command)
  if parsed.help then
    io.write(command.help)
    return 0, { schema = 1, help = command.help }
  elseif parsed.version then
    io.write("mcrun ", version, "\n")
    return 0, { schema = 1, version = version }
  elseif mistake and parsed.command ~= "run" then
    error(mistake)
  end
  return command.run(parsed, mistake)
end

---@param raised any
---@return Failure
local function explain(raised)
  if errors.is_failure(raised) and raised.verdict and raised.kind ~= "script" then
    return raised
  end
  return errors.new("environment", debug.traceback("internal error: " .. tostring(raised), 2))
end

---@param words string[]
---@return integer exit_code
local function main(words)
  local parsed, mistake = options.parse(words)
  secrets.add(os.getenv("MCRUN_TOKEN") or "")
  secrets.add(os.getenv("MCRUN_RCON_PASSWORD") or "")
  if parsed.format == "json" then
    -- Standard output holds the document alone; all else moves to standard error.
    io.output(io.stderr)
  end
  local went_well, code, document = xpcall(dispatch, explain, parsed, mistake)
  if not went_well then
    local failure = code --[[@as Failure]]
    local reason = text.valid(secrets.hide(failure.message))
    code = failure.kind == "usage" and EXIT_NOT_RUN or EXIT_ERROR
    document = {
      schema = 1,
      verdict = failure.verdict,
      reason = reason,
      exit_code = code,
      tests = json.array(),
    }
    io.stdout:flush()
    io.stderr:write("mcrun: ", github.defuse(text.printable(reason)), "\n")
    if failure.log then
      local log = github.defuse(text.printable(text.indent(failure.log, "  ")))
      io.stderr:write("Its last output:\n", log, "\n")
    end
  end
  if parsed.format == "json" then
    io.stdout:write(github.defuse_json(json.encode(document, true)), "\n")
  end
  return code
end

---@param words string[]
return function(words)
  task.spawn(function()
    local went_well, code = xpcall(main, debug.traceback, words)
    if not went_well then
      io.stderr:write("mcrun: internal error: ", tostring(code), "\n")
    end
    standard_streams.finish()
    scheduler.finish(went_well and code or EXIT_ERROR)
  end)
end
