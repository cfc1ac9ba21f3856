-- mcrun instance add|list|remove
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local json = require "mcrun.core.json"
local registration = require "mcrun.cli.setup.registration"
local text = require "mcrun.core.text"

local command = { options = registration.OPTIONS }

command.help = [[
Usage:
  mcrun instance add NAME --dir DIR [options]   write instances/NAME.json
  mcrun instance list
  mcrun instance remove NAME                    remove that file, and never the game

Options of add:
]] .. registration.HELP

---@param line string
local function say(line)
  io.write(text.printable(line), "\n")
end

---By name; each takes the options and the instance's name, and gives the JSON document.
local ACTIONS = {}

function ACTIONS.add(options, name)
  local root = instances.find_project(".") or assert(files.real_path("."))
  local path = files.join(root, registration.file_of(name))
  local fields, remark = registration.describe(options, root)
  if not registration.write_new(path, registration.render(fields)) then
    errors.raise("usage", "%s exists: edit it, or 'mcrun instance remove %s' first", path, name)
  end
  say(
    ("wrote %s: %s"):format(path, registration.summary(fields)) .. (remark and "\n" .. remark or "")
  )
  return { name = name, file = path, instance = fields }
end

function ACTIONS.list()
  local registered, list = instances.registered("."), json.array()
  for index, name in ipairs(text.sorted_keys(registered)) do
    local is_valid, loaded = xpcall(instances.load, errors.catch, registered[name])
    local entry = { name = text.valid(name), file = text.valid(registered[name]), valid = is_valid }
    if is_valid then
      entry.loader, entry.gameVersion, entry.dir = loaded.loader, loaded.gameVersion, loaded.dir
    else
      entry.reason = text.valid(tostring(loaded))
    end
    list[index] = entry
    say(("%s: %s"):format(name, entry.reason or registration.summary(loaded)))
  end
  if not list[1] then
    say(
      "no instances yet: 'mcrun init' adds the first; 'sandbox' and 'sandbox-network' are built in"
    )
  end
  return { instances = list }
end

function ACTIONS.remove(_, name)
  local registered = instances.registered(".")
  local path = registered[name]
  if not path then
    errors.raise(
      "usage",
      "there is no instance '%s' in instances/%s",
      name,
      text.suggestion(name, registered)
    )
  end
  local is_removed, problem = os.remove(path)
  if not is_removed then
    errors.raise("usage", "cannot remove %s", problem)
  end
  say(("removed %s; the game's folder is as it was"):format(path))
  local project = instances.find_project(".")
  if
    project
    and text.contains(files.read(files.join(project, "mcrun.json")) or "", json.encode(name))
  then
    say("mcrun.json still names it")
  end
  return { name = name, removed = path }
end

---@param options Options
---@return integer, table
function command.run(options)
  local words = options.targets
  local action, name = words[1] and words[1].path, words[2] and words[2].path
  if not ACTIONS[action] then
    errors.raise(
      "usage",
      "instance takes add, list or remove%s",
      text.suggestion(action or "", ACTIONS)
    )
  elseif #words ~= (action == "list" and 1 or 2) or name == "" then
    errors.raise(
      "usage",
      "instance %s takes %s",
      action,
      action == "list" and "no name" or "one name"
    )
  end
  local document = ACTIONS[action](options, name)
  document.schema = 1
  return 0, document
end

return command
