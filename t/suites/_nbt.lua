-- Writes binary NBT. A Lua string is a string tag, an integer an int and a float a double.
local nbt = {}

local Raw = {}

function nbt.raw(id, bytes)
  return setmetatable({ id = id, bytes = bytes }, Raw)
end

function nbt.byte(number)
  return nbt.raw(1, (">i1"):pack(number))
end

local function encode(value)
  if getmetatable(value) == Raw then
    return value.id, value.bytes
  elseif type(value) == "string" then
    return 8, (">s2"):pack(value)
  elseif math.type(value) then
    local is_integer = math.type(value) == "integer"
    return is_integer and 3 or 6, (is_integer and ">i4" or ">d"):pack(value)
  end
  local parts, id = {}, 0
  if value[1] then
    for index, item in ipairs(value) do
      id, parts[index] = encode(item)
    end
    return 9, (">Bi4"):pack(id, #value) .. table.concat(parts)
  end
  for name, member in pairs(value) do
    local member_id, bytes = encode(member)
    parts[#parts + 1] = (">Bs2"):pack(member_id, name) .. bytes
  end
  return 10, table.concat(parts) .. "\0"
end

function nbt.file(root)
  return "\10\0\0" .. select(2, encode(root))
end

---A floor of logs with a chest, a sign and a pig on it.
function nbt.pen()
  local blocks = {
    {
      pos = { 0, 1, 0 },
      state = 1,
      nbt = {
        id = "minecraft:chest",
        Items = { { Slot = nbt.byte(2), id = "minecraft:apple", count = 3 } },
      },
    },
    {
      pos = { 2, 1, 0 },
      state = 2,
      nbt = { front_text = { messages = { 'a "b"', "门", "", "" } } },
    },
  }
  for index = 0, 8 do
    blocks[#blocks + 1] = { pos = { index % 3, 0, index // 3 }, state = 0 }
  end
  local pig = { id = "minecraft:pig", Tags = { "saved" }, Pos = { 9.0, 9.0, 9.0 } }
  return {
    DataVersion = 4786,
    size = { 3, 3, 3 },
    palette = {
      { Name = "minecraft:oak_log", Properties = { axis = "x" } },
      { Name = "minecraft:chest" },
      { Name = "minecraft:oak_sign" },
    },
    blocks = blocks,
    entities = { { pos = { 1.5, 1.0, 2.5 }, blockPos = { 1, 1, 2 }, nbt = pig } },
  }
end

return nbt
