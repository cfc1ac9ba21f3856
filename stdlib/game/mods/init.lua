-- The mods and plugins under test: getting them into a game, and knowing that it runs them.
local Ledger = require "mcrun.game.mods.ledger"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local fit = require "mcrun.game.mods.fit"
local jar = require "mcrun.game.mods.jar"
local loaded = require "mcrun.game.mods.loaded"
local manifest = require "mcrun.game.mods.manifest"
local shelf = require "mcrun.game.mods.shelf"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"

local mods = {
  read = fit.read,
  assign = fit.assign,
  confirm_loaded = loaded.confirm,
  problems = require "mcrun.game.mods.problems",
}

---The folders that this run has lent jars to. Several clients may share one.
---@type table<string, {ledger: Ledger, borrowers: integer, turn: Task?}>
local loans = {}

---@param ledger Ledger
local function take_back_loans(ledger)
  for _, outcome in ipairs(ledger:take_back_loans()) do
    if outcome.obstacle then
      timeline.emit {
        kind = "note",
        message = ("%s stays: %s"):format(outcome.path, outcome.obstacle),
      }
    end
  end
end

---Puts jars into a disposable copy of a game's folder, in place of any other jar of the same mod.
---@param list Mod[]
---@param folder string
---@param loader string
function mods.place(list, folder, loader)
  if manifest.exists(folder) then
    take_back_loans(Ledger.read(folder))
  end
  local rivals_of = shelf.rivals(folder, loader)
  local destination = files.join(folder, shelf.name(loader))
  for _, mod in ipairs(list) do
    for _, path in ipairs(rivals_of(mod)) do
      errors.need("replace " .. path, os.remove(files.join(folder, path)))
    end
    -- A copy and not a link, so that building the mod again does not reach a running game.
    local source = errors.need("read " .. mod.path, files.real_path(mod.path))
    errors.need("make " .. destination, files.make_folders(destination))
    local problem = files.copy_tree { from = source, to = files.join(destination, mod.name) }
    errors.need("copy " .. mod.path, not problem, problem)
  end
  loaded.disregard_log(folder)
end

---Puts jars into a folder of the user's until the result is called.
---@param list Mod[]
---@param folder string
---@param loader string
---@return fun() take_back safe to repeat
function mods.lend(list, folder, loader)
  if not list[1] and not manifest.exists(folder) then
    return function() end
  end
  local key = errors.need("use " .. folder, files.real_path(folder))
  local loan = loans[key] or { borrowers = 0 }
  loans[key], loan.borrowers = loan, loan.borrowers + 1
  local is_returned = false

  local function settle()
    local ledger <close> = loan.borrowers == 0 and loan.ledger or nil
    if ledger then
      loan.ledger = nil
      take_back_loans(ledger)
    end
  end

  local function take_back()
    if not is_returned then
      is_returned, loan.borrowers = true, loan.borrowers - 1
      task.in_turn(loan, settle)
    end
  end

  local is_lent, failure = xpcall(task.in_turn, errors.catch, loan, function()
    if not loan.ledger then
      loan.ledger = Ledger.open(key)
      take_back_loans(loan.ledger)
    end
    local rivals_of = shelf.rivals(key, loader)
    for _, mod in ipairs(list) do
      loan.ledger:add(mod, rivals_of, true)
    end
    loaded.disregard_log(folder)
  end)
  if not is_lent then
    pcall(take_back)
    error(failure)
  end
  return take_back
end

---The mods in a game's folder, without the jars that cannot be read as one.
---@param folder string
---@param loader string
---@return Mod[]
function mods.installed(folder, loader)
  local list = {}
  for _, path in ipairs(shelf.jars(folder, loader)) do
    list[#list + 1] = jar.read(files.join(folder, path), loader)
  end
  return list
end

return mods
