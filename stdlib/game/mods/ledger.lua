-- Puts jars into a folder of the user's, and takes them out again.
--
-- An entry is written before its jar, and dropped after it. Every step between is one rename, and
-- `undo` works from what it finds, so being killed at any moment loses nothing and hides nothing.
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local lock = require "mcrun.host.lock"
local manifest = require "mcrun.game.mods.manifest"
local shelf = require "mcrun.game.mods.shelf"
local text = require "mcrun.core.text"

---@class Ledger
---@field folder string
---@field content Manifest
---@field private lock? Lock
local Ledger = {}
Ledger.__index = Ledger

local DIGITS_IN_NAME = 12

---For looking only.
---@param folder string
---@return Ledger
function Ledger.read(folder)
  return setmetatable({ folder = folder, content = manifest.read(folder) }, Ledger)
end

---For changing: no other mcrun can until it is closed, so a loan that it holds is a dead run's.
---@param folder string
---@return Ledger
function Ledger.open(folder)
  local held, problem, code = lock.take(folder)
  problem = code == "EAGAIN" and "another mcrun is using them; let it finish" or problem
  errors.need("change the jars of " .. folder, held, problem)
  local is_read, self = xpcall(Ledger.read, errors.catch, folder)
  if not is_read then
    (held --[[@as Lock]]):close()
    error(self)
  end
  self.lock = held
  manifest.discard_draft(folder)
  return self
end

function Ledger:close()
  self.lock:close()
end
Ledger.__close = Ledger.close

---@private
---@param path string
---@return string
function Ledger:locate(path)
  return files.join(self.folder, path)
end

---Beside the jar, so that a rename reaches it, and under a name that no loader takes.
---@param displaced {path: string, sha256: string}|LedgerEntry
---@return string
local function backup_of(displaced)
  return ("%s.%s.replaced"):format(displaced.path, displaced.sha256:sub(1, DIGITS_IN_NAME))
end

---@param entry LedgerEntry
---@return string
local function draft_of(entry)
  return entry.path .. ".partial"
end

---@private
---@param from string
---@param to string
function Ledger:move(from, to)
  errors.need("move " .. self:locate(from), os.rename(self:locate(from), self:locate(to)))
end

---@param entry LedgerEntry
---@return "ok"|"modified"|"missing"
function Ledger:state_of(entry)
  local path = self:locate(entry.path)
  local found = digest.of_file(path)
  for _, displaced in ipairs(entry.displaced or {}) do
    if displaced.path == entry.path and displaced.sha256 == found then
      return "missing"
    end
  end
  return found == entry.sha256 and "ok" or files.kind(path) and "modified" or "missing"
end

---Whether a loan has displaced an installed jar.
---@param entry LedgerEntry
---@return boolean
function Ledger:is_set_aside(entry)
  return files.kind(self:locate(backup_of(entry))) ~= nil
end

---@private
---@param entry LedgerEntry
function Ledger:forget(entry)
  local kept = {}
  for _, other in ipairs(self.content.files) do
    kept[#kept + 1] = other ~= entry and other or nil
  end
  self.content.files = kept
  manifest.write(self.folder, self.content)
end

---Deletes an entry's jar and brings back those that it displaced.
---@param entry LedgerEntry
---@param force? boolean even if the jar has changed
---@return string? obstacle why nothing was done
function Ledger:undo(entry, force)
  local state, returning = self:state_of(entry), {}
  if state == "modified" and not force then
    return "it has changed since it was installed; 'mcrun mod remove --force' deletes it anyway"
  end
  for _, displaced in ipairs(entry.displaced or {}) do
    local is_set_aside = files.kind(self:locate(backup_of(displaced)))
    local is_freed = displaced.path == entry.path and state ~= "missing"
    local occupant = is_set_aside and not is_freed and digest.of_file(self:locate(displaced.path))
    if occupant and occupant ~= displaced.sha256 then
      local obstacle = "another jar has taken the place of %s, which it replaced; remove that or %s"
      return obstacle:format(displaced.path, backup_of(displaced))
    end
    returning[#returning + 1] = is_set_aside and displaced or nil
  end
  os.remove(self:locate(draft_of(entry)))
  if state ~= "missing" then
    errors.need("remove " .. entry.path, os.remove(self:locate(entry.path)))
  end
  for _, displaced in ipairs(returning) do
    self:move(backup_of(displaced), displaced.path)
  end
  self:forget(entry)
end

---Newest first, since a later entry may have displaced an earlier one's jar.
---@return fun(): LedgerEntry?
function Ledger:entries()
  local left = table.move(self.content.files, 1, #self.content.files, 1, {})
  return function()
    return table.remove(left)
  end
end

---A lent jar that somebody has changed stays, as an installed one.
---@return {path: string, obstacle?: string}[] outcomes
function Ledger:take_back_loans()
  local outcomes = {}
  for entry in self:entries() do
    local obstacle = entry.lent and self:undo(entry) or nil
    outcomes[#outcomes + 1] = entry.lent and { path = entry.path, obstacle = obstacle } or nil
    if obstacle then
      entry.lent = nil
      manifest.write(self.folder, self.content)
    end
  end
  return outcomes
end

---@private
---@param entry LedgerEntry
function Ledger:record(entry)
  for _, name in ipairs { files.folder_of(manifest.PATH), files.folder_of(entry.path) } do
    if not files.kind(self:locate(name)) then
      errors.need("make " .. self:locate(name), files.make_folders(self:locate(name)))
      table.insert(self.content.createdFolders, name)
    end
  end
  table.insert(self.content.files, entry)
  manifest.write(self.folder, self.content)
end

---@private
---@param entry LedgerEntry
---@param source string
function Ledger:carry_out(entry, source)
  local draft = self:locate(draft_of(entry))
  local problem = files.copy_tree { from = source, to = draft }
    or digest.of_file(draft) ~= entry.sha256 and "it changed while it was being copied"
  errors.need("copy " .. source, not problem, problem or nil)
  for _, displaced in ipairs(entry.displaced or {}) do
    self:move(displaced.path, backup_of(displaced))
  end
  self:move(draft_of(entry), entry.path)
end

---An earlier build that we installed is not worth keeping, but what it displaced is.
---@private
---@param paths string[]
function Ledger:retire(paths)
  for entry in self:entries() do
    for _, path in ipairs(paths) do
      local obstacle = entry.path == path and self:undo(entry)
      if obstacle then
        errors.raise("usage", "cannot replace %s: %s", self:locate(path), obstacle)
      elseif entry.path == path then
        break
      end
    end
  end
end

---@param path string
---@return string
local function digest_of(path)
  return digest.of_file(path) or error(errors.new("environment", "cannot read " .. path))
end

---@param path string
---@return integer?
local function size_of(path)
  local file <close> = io.open(path, "rb")
  return file and file:seek("end")
end

---@private
---@param paths string[]
---@param sha256 string
---@return {path: string, sha256: string}[] jars, string? identical the one with that digest
function Ledger:weigh(paths, sha256)
  local jars, identical = {}, nil
  for index, path in ipairs(paths) do
    local found = digest_of(self:locate(path))
    jars[index] = { path = manifest.jar_path(path, self.folder), sha256 = found }
    identical = found == sha256 and path or identical
  end
  return jars, identical
end

---@class Addition
---@field path string
---@field entry? LedgerEntry nil when the very same jar was there already, and stays its owner's

---@param mod Mod
---@param rivals_of fun(mod: Mod): string[]
---@param is_lent? boolean
---@return Addition
function Ledger:add(mod, rivals_of, is_lent)
  local path = manifest.jar_path(shelf.name(mod.loader) .. "/" .. mod.name, mod.path)
  local source = errors.need("read " .. mod.path, files.real_path(mod.path))
  local sha256 = digest_of(source)
  if files.kind(self:locate(path)) == "folder" then
    errors.raise("usage", "cannot add %s: %s is a folder", mod.name, self:locate(path))
  end
  local rivals = rivals_of(mod)
  local displaced, identical = self:weigh(rivals, sha256)
  if not identical and not is_lent then
    self:retire { path, table.unpack(rivals) }
    displaced, identical = self:weigh(rivals_of(mod), sha256)
  end
  if identical then
    return { path = identical }
  end
  local entry = {
    path = path,
    sha256 = sha256,
    bytes = size_of(source),
    addedAt = text.timestamp(),
    source = text.valid(source),
    replaced = displaced[1] ~= nil,
    displaced = displaced[1] and displaced,
    lent = is_lent,
  }
  self:record(entry)
  local is_done, failure = xpcall(self.carry_out, errors.catch, self, entry, source)
  if not is_done then
    -- If this fails too, the entry is still there to say what is left.
    pcall(self.undo, self, entry)
    error(failure)
  end
  return { path = path, entry = entry }
end

return Ledger
