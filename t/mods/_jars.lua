-- Jars made for a test, as zip files that store their entries unpacked.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local text = require "mcrun.core.text"

local jars = {}

local CRC_TABLE = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = crc >> 1 ~ (crc & 1 == 1 and 0xEDB88320 or 0)
  end
  CRC_TABLE[byte] = crc
end

local function crc32(bytes)
  local crc = 0xFFFFFFFF
  for index = 1, #bytes do
    crc = crc >> 8 ~ CRC_TABLE[(crc ~ bytes:byte(index)) & 0xFF]
  end
  return crc ~ 0xFFFFFFFF
end

---A table in place of an entry's bytes is written as JSON. `claimed_size` makes every entry lie.
function jars.zip(entries, claimed_size)
  local bodies, directory, offset = {}, {}, 0
  for index, name in ipairs(text.sorted_keys(entries)) do
    local bytes = type(entries[name]) == "table" and json.encode(entries[name]) or entries[name]
    local sizes = ("<I4I4I4I2I2"):pack(crc32(bytes), #bytes, claimed_size or #bytes, #name, 0)
    local common = ("<I2I2I2I4"):pack(20, 0, 0, 0) .. sizes
    bodies[index] = "PK\3\4" .. common .. name .. bytes
    directory[index] = "PK\1\2\20\0" .. common .. ("<I2I2I2I4I4"):pack(0, 0, 0, 0, offset) .. name
    offset = offset + #bodies[index]
  end
  local listing = table.concat(directory)
  local ending = ("<I2I2I2I2I4I4I2"):pack(0, 0, #bodies, #bodies, #listing, offset, 0)
  return table.concat(bodies) .. listing .. "PK\5\6" .. ending
end

function jars.fabric(id, version, fields)
  local metadata = fields or {}
  metadata.schemaVersion, metadata.id, metadata.version = 1, id, version or "1.0.0"
  return jars.zip { ["fabric.mod.json"] = metadata }
end

function jars.plugin(name, version, more)
  local metadata = ("name: %s\nversion: %s\nmain: a.B\n%s"):format(
    name,
    version or "1.0",
    more or ""
  )
  return jars.zip { ["plugin.yml"] = metadata }
end

function jars.mods_toml(id, more)
  return ('modLoader="javafml"\n[[mods]]\nmodId="%s"\nversion="1.0.0"\n%s'):format(id, more or "")
end

---Saves a jar in a folder of its own, and gives its path.
function jars.save(bytes, name)
  name = name or "mod.jar"
  return harness.folder { [name] = bytes } .. "/" .. name
end

---All that is under a folder: a file's bytes, or true for a folder, by relative path.
function jars.snapshot(folder)
  local found = {}
  for _, name in ipairs(files.list(folder)) do
    local path = folder .. "/" .. name
    found[name] = files.kind(path) == "folder" or files.read(path)
    for inner, content in pairs(found[name] == true and jars.snapshot(path) or {}) do
      found[name .. "/" .. inner] = content
    end
  end
  return found
end

---Calls a function that must raise, even fatally, and gives the failure.
function jars.refusal(body, ...)
  local attempt = require("mcrun.core.task").spawn(body, ...)
  attempt:finish()
  assert_eq(attempt.results[1], false, "it did not raise")
  return attempt.results[2]
end

return jars
