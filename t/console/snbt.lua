local harness = require "../_harness"
local parse = require("mcrun.host.vanilla").parse_snbt

local function pick(choices)
  return choices[math.random(#choices)]
end

---@param is_plain boolean only what mojangson reads too
---@return any value, string snbt
local function random_tag(depth, is_plain)
  local kind = math.random(depth > 3 and 4 or 6)
  if kind == 1 then
    local suffix, bits = table.unpack(
      pick { { "b", 7 }, { "s", 15 }, { "", 31 }, not is_plain and { "L", 63 } or nil }
    )
    local number = math.random(-(1 << bits), (1 << bits) - 1)
    return number, number .. suffix
  elseif kind == 2 then
    local digits = ("%.3f"):format(math.random(-1e6 // 1, 1e6 // 1) / 8)
    return tonumber(digits), digits .. pick { "d", "f" }
  elseif kind <= 4 then
    local value = is_plain and pick { "a b", "minecraft:stone", "门", "{x}", "" }
      or harness.awkward_text()
    local quote = is_plain and '"' or pick { '"', "'" }
    return value, quote .. value:gsub("[\\" .. quote .. "]", "\\%0") .. quote
  end
  local value, parts = kind == 5 and json.array() or {}, {}
  for index = 1, math.random(0, 4) do
    local key = kind == 5 and index or "k" .. index
    local item, snbt = random_tag(kind == 5 and is_plain and 9 or depth + 1, is_plain)
    -- The older syntax wants the items of a list to be of one type.
    if kind == 5 and is_plain and index > 1 then
      item, snbt = value[1], parts[1]
    end
    value[key], parts[index] = item, kind == 5 and snbt or key .. pick { ":", ": " } .. snbt
  end
  return value, (kind == 5 and "[%s]" or "{%s}"):format(table.concat(parts, pick { ",", ", " }))
end

test("each form of the current and the older syntax", function()
  local cases = {
    { "0b", 0 },
    { "-128b", -128 },
    { "128b", "128b" },
    { "255ub", -1 },
    { "-1sb", -1 },
    { "0xFFub", -1 },
    { "0xbad", 0xbad },
    { "0x7fs", 127 },
    { "0b101", 5 },
    { "1_000", 1000 },
    { "007", "007" },
    { "2147483648", "2147483648" },
    { "-9223372036854775808L", math.mininteger },
    { "9223372036854775808L", "9223372036854775808L" },
    { "20.0f", 20.0 },
    { "1.0E-4d", 0.0001 },
    { "3d", 3.0 },
    { ".5", 0.5 },
    { "1e3", 1000.0 },
    { "1.2.3", "1.2.3" },
    { "NaNd", "NaNd" },
    { "e", "e" },
    { "true", 1 },
    { "false", 0 },
    { "bool(7)", 1 },
    { 'uuid("00000001-0000-0002-ffff-ffff00000004")', { 1, 2, -1, 4 } },
    { '"12"', "12" },
    { [['a"\'\\\n\s\x41\u00e9\U0001F600\ud83d\ude00']], "a\"'\\\n Aé😀😀" },
    { "[B; 1B, -2b]", { 1, -2 } },
    { "[L;]", {} },
    { "[I, J]", { "I", "J" } },
    { '[0:"a",1:{b:1}]', { "a", { b = 1 } } },
    { "[1, a, {},]", { 1, "a", {} } },
    {
      [[ { "a:b" : 1, 'c': [], "": 2, d.e-f: x, } ]],
      { ["a:b"] = 1, c = {}, [""] = 2, ["d.e-f"] = "x" },
    },
  }
  for _, case in ipairs(cases) do
    local value, problem = parse(case[1])
    assert_eq(value, case[2], problem or case[1])
    assert_eq(math.type(value), math.type(case[2]), case[1])
  end
  assert_eq(json.encode(parse "{a: [], b: {}}"), '{"a":[],"b":{}}')
end)

test("what is wrong is named, with its place", function()
  for snbt, problem in pairs {
    [""] = "expected a value at byte 1",
    ["{a 1}"] = "expected ':' at byte 4",
    ["[1 2]"] = "expected ',' or ']' at byte 4",
    ["{a: 1} x"] = "unexpected text after the value",
    ['"open'] = "a string has no end",
    ['"\\q"'] = "unknown escape",
    ['"\\u12"'] = "an escape lacks digits",
    ["[I; a]"] = "expected a whole number",
    ["uuid(x)"] = "expected a UUID",
    ["[1, <...>]"] = "the game left out a part",
    [("["):rep(1e6 // 1)] = "nested more than 512 deep",
    ["[" .. ("1,"):rep(2e6 // 1) .. "]"] = "too much data",
  } do
    local value, said = parse(snbt)
    assert_eq(value, nil)
    assert_contains(said, problem)
  end
  assert(parse(("["):rep(512) .. ("]"):rep(512)))
end)

test("a printed value reads back, and a damaged one gives a value or a problem", function()
  math.randomseed(harness.SEED)
  for _ = 1, harness.ROUNDS do
    local value, snbt = random_tag(0, false)
    assert_eq(parse(snbt), value, snbt)
    local cut = math.random(#snbt)
    local read, problem = parse(snbt:sub(1, cut - 1) .. harness.awkward_text() .. snbt:sub(cut + 1))
    assert((read == nil) ~= (problem == nil), snbt)
  end
end)

test("it agrees with mojangson", function()
  math.randomseed(harness.SEED)
  local texts = json.array()
  for index = 1, 200 do
    texts[index] = ("{root: %s}"):format(select(2, random_tag(0, true)))
  end
  local folder = harness.folder { ["texts.json"] = texts }
  local node = spawn { "node", harness.ROOT .. "/t/console/snbt.js", folder .. "/texts.json" }
  assert_eq(node:wait(), 0, node:output())
  for index, theirs in ipairs(json.decode(node:output())) do
    assert_eq(parse(texts[index]), theirs, texts[index])
  end
end)
