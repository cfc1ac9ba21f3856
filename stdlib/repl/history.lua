-- What was typed in earlier sessions, as a JSON string on each line of a file in the cache.
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local secrets = require "mcrun.core.secrets"

local history = { SIZE = 1000 }

---A secret that mcrun has not been told of yet shows only by the words around it.
local SENSITIVE = re.compile [[(?i)passw|token|secret|["'/](login|register)\s]]

---@return string
local function path()
  return files.join(files.cache_folder(), "repl-history")
end

---Also cuts the file down, once it is twice as long as what is used of it.
---@return string[] entries the oldest first
function history.load()
  local lines, entries = {}, {}
  for line in (files.read(path()) or ""):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  local first = math.max(#lines - history.SIZE, 0) + 1
  for index = first, #lines do
    local entry = json.parse(lines[index])
    entries[#entries + 1] = type(entry) == "string" and entry or nil
  end
  if first > history.SIZE then
    files.replace(path(), table.concat(lines, "\n", first) .. "\n")
  end
  return entries
end

---Appends, so that sessions side by side lose nothing.
---@param entry string
function history.add(entry)
  if secrets.hide(entry) == entry and not SENSITIVE:find(entry) then
    files.make_folders(files.cache_folder())
    local file <close> = io.open(path(), "ab")
    if file then
      file:write(json.encode(entry) .. "\n")
    end
  end
end

return history
