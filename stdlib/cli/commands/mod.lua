-- mcrun mod install|list|remove
local Ledger = require "mcrun.game.mods.ledger"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local find_targets = require "mcrun.cli.mod_targets"
local keys = require "mcrun.game.keys"
local jar = require "mcrun.game.mods.jar"
local json = require "mcrun.core.json"
local mods = require "mcrun.game.mods"
local options = require "mcrun.cli.options"
local schema = require "mcrun.core.schema"
local shelf = require "mcrun.game.mods.shelf"
local text = require "mcrun.core.text"

local HELP = [[
Keeps jars in a game's own folder, with a record of each. For one run, use --mod instead.

Usage:
  mcrun mod install JAR...     copy jars in, and set aside other jars of the same mods
  mcrun mod list               what was installed: ok, modified or missing
  mcrun mod remove [NAME...]   by file name or mod id, else all; what they replaced comes back

  --instance NAME|FILE         default: the project's
  --side server|client|both    default: every side of the instance that can load the jar
  --dir FOLDER                 a game's folder, instead of an instance
  --loader NAME                that folder's, where it cannot be detected
  --force                      remove a jar even if it has changed
  --format text|json

Exit codes: 0 done, 1 a jar was kept, 2 refused, 3 the folder could not be changed.
]]

local EXIT_KEPT = 1

---Says what became of a jar.
---@alias Tell fun(target: ModTarget, path: string, state: string, remark?: string)
---@alias ModAction fun(targets: ModTarget[], words: string[], tell: Tell, parsed: Options)

---@param target ModTarget
---@param ledger Ledger
---@param tell Tell
local function take_back_loans(target, ledger, tell)
  for _, outcome in ipairs(ledger:take_back_loans()) do
    local state = outcome.obstacle and "kept" or "removed"
    tell(target, outcome.path, state, outcome.obstacle or "a run that was killed had left it")
  end
end

---@param entry LedgerEntry
---@param format string
---@return string? remark
local function about_displaced(entry, format)
  local paths = {}
  for index, displaced in ipairs(entry.displaced or {}) do
    paths[index] = displaced.path
  end
  return paths[1] and format:format(table.concat(paths, ", "))
end

---@type ModAction
local function install(targets, words, tell, parsed)
  local requests, loaders = {}, {}
  for index, path in ipairs(words[1] and words or errors.raise("usage", "name a jar to install")) do
    requests[index] = { path = path, side = #targets == 1 and targets[1].side or nil }
  end
  for _, target in ipairs(targets) do
    loaders[target.side] = parsed.loader
      or target.loader
      or errors.raise("usage", "cannot tell the loader of %s; name it with --loader", target.folder)
    loaders.gameVersion = loaders.gameVersion or target.gameVersion
  end
  local assigned = mods.assign(requests, loaders)
  for _, target in ipairs(targets) do
    local ledger <close> = Ledger.open(target.folder)
    local rivals_of = shelf.rivals(target.folder, loaders[target.side])
    take_back_loans(target, ledger, tell)
    for _, mod in ipairs(assigned[target.side]) do
      local added = ledger:add(mod, rivals_of)
      if added.entry then
        tell(target, added.path, "installed", about_displaced(added.entry, "%s is set aside"))
      else
        tell(target, added.path, "unchanged", "the same jar is there already")
      end
    end
  end
end

---@type ModAction
local function list(targets, words, tell)
  if words[1] then
    errors.raise("usage", "mod list takes no names; a folder goes after --dir")
  end
  for _, target in ipairs(targets) do
    local ledger = Ledger.read(target.folder)
    for _, entry in ipairs(ledger.content.files) do
      local state = ledger:is_set_aside(entry) and "set aside" or ledger:state_of(entry)
      local remark = entry.lent and "lent for one run" or about_displaced(entry, "in place of %s")
      tell(target, entry.path, state, remark)
    end
  end
end

---@param target ModTarget
---@param entry LedgerEntry
---@return table<string, true> names by which the user may call it
local function names_of(target, entry)
  local names = { [entry.path] = true, [files.name_of(entry.path)] = true }
  for _, id in ipairs(jar.ids(files.join(target.folder, entry.path), target.loader)) do
    names[id] = true
  end
  return names
end

---@param targets ModTarget[]
---@param words string[]
local function check_names(targets, words)
  local known = {}
  for _, target in ipairs(words[1] and targets or {}) do
    for entry in Ledger.read(target.folder):entries() do
      for name in pairs(names_of(target, entry)) do
        known[name] = true
      end
    end
  end
  for _, word in ipairs(words) do
    if not known[word] then
      errors.raise("usage", "mcrun did not install '%s'%s", word, text.suggestion(word, known))
    end
  end
end

---@type ModAction
local function remove(targets, words, tell, parsed)
  check_names(targets, words)
  for _, target in ipairs(targets) do
    local ledger <close> = Ledger.open(target.folder)
    take_back_loans(target, ledger, tell)
    for entry in ledger:entries() do
      local names, is_chosen = names_of(target, entry), not words[1]
      for _, word in ipairs(words) do
        is_chosen = is_chosen or names[word]
      end
      if is_chosen then
        local obstacle = ledger:undo(entry, parsed.force)
        local remark = obstacle or about_displaced(entry, "%s is back")
        tell(target, entry.path, obstacle and "kept" or "removed", remark)
      end
    end
  end
end

local ACTIONS = { install = install, list = list, remove = remove }
local action_rule = schema.choice("install", "list", "remove")

---@param parsed Options
---@return integer exit_code, table document
local function run(parsed)
  local words = {}
  for index, target in ipairs(parsed.targets) do
    words[index] = target.path
  end
  local verb = table.remove(words, 1) or errors.raise("usage", "mod needs install, list or remove")
  local action, targets = ACTIONS[action_rule(verb, "mod")], find_targets(parsed)
  local jars, code, heading = json.array(), 0, nil
  action(targets, words, function(target, path, state, remark)
    local folder = text.valid(target.folder)
    jars[#jars + 1] =
      { side = target.side, folder = folder, path = path, state = state, remark = remark }
    code = state == "kept" and EXIT_KEPT or code
    if heading ~= target then
      heading = target
      io.write(text.printable(("%s: %s\n"):format(target.side, folder)))
    end
    io.write(text.printable(("  %-9s %s%s\n"):format(state, path, remark and ": " .. remark or "")))
  end, parsed)
  for _, target in ipairs(jars[1] and {} or targets) do
    io.write(text.printable(("mcrun has installed nothing in %s\n"):format(target.folder)))
  end
  return code, { schema = 1, jars = jars }
end

---@type Command
return {
  help = HELP,
  options = {
    ["--dir"] = options.value(schema.string),
    ["--loader"] = options.value(keys.loader),
    ["--force"] = options.flag,
  },
  run = run,
}
