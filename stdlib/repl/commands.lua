-- The lines that begin with a dot, which no Lua statement does.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local text = require "mcrun.core.text"

---@class DotCommand
---@field usage? string its argument
---@field about string
---@field run fun(session: ReplSession, argument: string)

local commands = {}

---@param may_replace boolean
---@return fun(session: ReplSession, path: string)
local function saver(may_replace)
  return function(session, path)
    path = path:match('^"(.*)"$') or path:match("^'(.*)'$") or path
    path = files.expand(path)
    local news, problem = session.evaluator.transcript:save(path, may_replace)
    session.display:remark(news or error(errors.new("misuse", tostring(problem))))
  end
end

---@type table<string, DotCommand>
commands.SAVING = {
  [".save"] = {
    usage = "FILE",
    about = "write the entries that worked as a scenario",
    run = saver(false),
  },
  [".save!"] = { usage = "FILE", about = "the same, in place of that file", run = saver(true) },
  [".list"] = {
    about = "show what .save would write",
    run = function(session)
      session.display:say((session.evaluator.transcript:scenario():gsub("\n$", "")))
    end,
  },
  [".drop"] = {
    about = "leave the last entry that worked out of it",
    run = function(session)
      local entry = table.remove(session.evaluator.transcript.entries)
      session.display:remark(entry and "dropped: " .. entry.source or "there is none")
    end,
  },
}

---@type table<string, DotCommand>
commands.COMMON = {
  [".exit"] = {
    about = "leave the prompt, as Ctrl-D does",
    run = function(session)
      session.is_over = true
    end,
  },
  [".events"] = {
    usage = "on|off",
    about = "show or hide the game's chat and log",
    run = function(session, state)
      if state ~= "on" and state ~= "off" then
        errors.raise("misuse", "usage: .events on|off")
      end
      session.display.shows_game = state == "on"
    end,
  },
  [".help"] = {
    about = "this list; help() lists the functions, and help(x) explains one",
    run = function(session)
      for _, name in ipairs(text.sorted_keys(session.commands)) do
        local command = session.commands[name]
        session.display:say(("%-16s%s"):format(name .. " " .. (command.usage or ""), command.about))
      end
    end,
  },
}

---@param line string
---@return boolean
function commands.is_command(line)
  return line:find("^%s*%.%a") ~= nil
end

---@param session ReplSession
---@param line string
function commands.run(session, line)
  local name, rest = line:match("^%s*(%S+)%s*(.*)")
  local command, argument = session.commands[name], rest:match("^.*%S") or ""
  if not command then
    local hint = text.suggestion(name, session.commands)
    errors.raise(
      "misuse",
      "no command %s here%s",
      name,
      hint ~= "" and hint or "; .help lists them"
    )
  elseif (argument == "") ~= (command.usage == nil) then
    errors.raise("misuse", "usage: %s %s", name, command.usage or "(it takes no argument)")
  end
  command.run(session, argument)
end

return commands
