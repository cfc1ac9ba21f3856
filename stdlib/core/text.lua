-- Text from users and from the game, made fit to compare and to show.
local regex = require "mcrun.host.regex"
local scrub = require "mcrun.host.scrub"

local text = { valid = scrub.valid, shorten = scrub.shorten }

local CONTROLS = assert(regex.compile [=[[\x00-\x08\x0B-\x1F\x7F-\x9F]]=])

---Without Minecraft's § codes and the terminal's colour sequences.
---@param coloured string
---@return string
function text.plain(coloured)
  if not coloured:find("§", 1, true) and not coloured:find("\27", 1, true) then
    return coloured
  end
  return (coloured:gsub("§[%xk-orxK-ORX]", ""):gsub("\27%[[%d;]*m", ""))
end

---@param character string
---@return string
local function escape_control(character)
  return ("\\x%02X"):format(utf8.codepoint(character))
end

---Shows control characters, apart from tab and newline, instead of sending them.
---@param bytes string
---@return string
function text.printable(bytes)
  local valid = text.valid(bytes)
  if not CONTROLS:find(valid) then
    return valid
  end
  valid = valid:gsub("\r\n", "\n")
  return (valid:gsub("[\0-\8\11-\31\127]", escape_control):gsub("\xC2[\x80-\x9F]", escape_control))
end

---@param haystack string
---@param needle string
---@return boolean
function text.contains(haystack, needle)
  return haystack:find(needle, 1, true) ~= nil
end

---@param whole string
---@param prefix string
---@return boolean
function text.starts_with(whole, prefix)
  return whole:sub(1, #prefix) == prefix
end

---@param lines string
---@param prefix string
---@return string
function text.indent(lines, prefix)
  return prefix .. lines:gsub("\n", "\n" .. prefix)
end

---@param bytes string
---@return string
function text.to_hex(bytes)
  return (bytes:gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end))
end

---@param hex string pairs of hexadecimal digits
---@return string bytes
function text.from_hex(hex)
  return (hex:gsub("..", function(digits)
    return string.char(tonumber(digits, 16))
  end))
end

---@param seconds number
---@return string
function text.duration(seconds)
  if seconds < 1 then
    return ("%.0f ms"):format(seconds * 1000)
  end
  return ("%.1f"):format(seconds):gsub("%.0$", "") .. " s"
end

---@param time? integer seconds since 1970; without it, now
---@return string time in UTC, as ISO 8601 writes it
function text.timestamp(time)
  return os.date("!%Y-%m-%dT%H:%M:%SZ", time) --[[@as string]]
end

---@param words string with white space between them
---@return table<string, true>
function text.word_set(words)
  local members = {}
  for word in words:gmatch("%S+") do
    members[word] = true
  end
  return members
end

---Edits between two words, where swapping neighbours is one.
---@param left string
---@param right string
---@return integer
local function distance(left, right)
  local rows = {}
  for i = 0, #left do
    local row = { [0] = i }
    rows[i] = row
    for j = 1, #right do
      if i == 0 then
        row[j] = j
      else
        local change = left:byte(i) == right:byte(j) and 0 or 1
        row[j] = math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + change)
        if i > 1 and j > 1 and left:sub(i - 1, i) == right:sub(j - 1, j):reverse() then
          row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
        end
      end
    end
  end
  return rows[#left][#right]
end

---"; did you mean 'x'?" for the key of `known` that is nearest to `word`, or "" if none is near.
---@param word any
---@param known table<any, any>
---@return string
function text.suggestion(word, known)
  word = tostring(word):lower()
  local best, best_distance = nil, math.min(#word // 4 + 1, 3)
  for name in pairs(known) do
    if type(name) == "string" and math.abs(#name - #word) <= best_distance then
      local edits = distance(word, name:lower())
      if edits < best_distance or edits == best_distance and (not best or name < best) then
        best, best_distance = name, edits
      end
    end
  end
  return best and ("; did you mean '%s'?"):format(best) or ""
end

---@param map table<string, any>
---@return string[]
function text.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

return text
