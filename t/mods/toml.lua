-- The TOML reader. A soak also compares it with Python's tomllib.
local harness = require "../_harness"
local toml = require "mcrun.core.toml"

local VALID = {
  { "a = 1_000 # c\r\nb = -0.5e1\nc = false", { a = 1000, b = -5.0, c = false } },
  { "a = [0xfF, 0o17, 0b11, +7]", { a = { 255, 15, 3, 7 } } },
  { [[a = "\u00e9\t\"\\ #"]], { a = 'é\t"\\ #' } },
  { [[a = 'C:\x' ]], { a = [[C:\x]] } },
  { "a = '''\nit's\n''two'''''", { a = "it's\n''two''" } },
  { 'a = """one \\  \n\n   line"""', { a = "one line" } },
  { "a = ''\nb = \"\"", { a = "", b = "" } },
  { 'a . "b.c".d = 1\na.e = 2', { a = { ["b.c"] = { d = 1 }, e = 2 } } },
  { "a = [ # c\n [1], {b.c = 2, d = {}},\n]", { a = { { 1 }, { b = { c = 2 }, d = {} } } } },
  { "[a.b]\nc = 1\n[a]\nd = 2", { a = { b = { c = 1 }, d = 2 } } },
  { "[[a]]\n[a.b]\nc = 1\n[[a]]\n[[a.d]]", { a = { { b = { c = 1 } }, { d = { {} } } } } },
  { "a = 1979-05-27 07:32:00Z\nb = 07:32:00", { a = "1979-05-27 07:32:00Z", b = "07:32:00" } },
}

local INVALID = {
  { "a = 1\na = 2", "line 2: 'a' is defined twice" },
  { "[a]\n\n[a]", "line 3: 'a' is defined twice" },
  { "a = {}\n[a.b]", "defined twice" },
  { "a = []\n[[a]]", "defined twice" },
  { "[a.b]\n[a]\nb.c = 1", "defined twice" },
  { "a = ${version}", "line 1: expected a value" },
  { "a = 01", "expected a value" },
  { "a = 1 b = 2", "expected the end of the line" },
  { 'a = "open\n"', "not closed" },
  { [[a = "\ud800"]], "unknown escape" },
  { "a = [1 2]", "expected , or ]" },
  { "a = {b = 1,}", "expected a key" },
  { "[[dependencies.${mod_id}]]", "expected a key" },
  { "a = " .. ("["):rep(100000), "more than 100 deep" },
}

test("each kind of value and table", function()
  for _, case in ipairs(VALID) do
    assert_eq({ toml.parse(case[1]) }, { case[2] }, case[1])
  end
end)

test("a mistake is named, with its line", function()
  for _, case in ipairs(INVALID) do
    assert_contains(select(2, toml.parse(case[1])), case[2])
  end
end)

local function quoted(content)
  return '"'
    .. content:gsub('[%c"\\]', function(character)
      return ("\\u%04X"):format(character:byte())
    end)
    .. '"'
end

---A value, and one way to write it.
local function random_value(depth)
  local kind = math.random(depth > 2 and 3 or 5)
  if kind == 1 then
    local content = harness.awkward_text()
    return content, quoted(content)
  elseif kind <= 3 then
    local plain = kind == 2 and math.random(0) or math.random(2) == 1
    return plain, tostring(plain)
  end
  local value, parts = {}, {}
  for index = 1, math.random(3) do
    local key = kind == 4 and index or harness.awkward_text() .. ":" .. index
    value[key], parts[index] = random_value(depth + 1)
    parts[index] = kind == 4 and parts[index] or quoted(key) .. " = " .. parts[index]
  end
  return value, (kind == 4 and "[%s]" or "{%s}"):format(table.concat(parts, ", "))
end

test("what is written is read back", function()
  math.randomseed(harness.SEED)
  for _ = 1, harness.ROUNDS do
    local key, value, written = harness.awkward_text(), random_value(0)
    local source = ("[[%s]]\nv = %s\n"):format(quoted(key), written)
    assert_eq(toml.parse(source), { [key] = { { v = value } } }, source)
  end
end)

local LINES = { "[a]", "[a.b]", "[[a]]", "[[a.b]]", "[a.b.c]", "a.b = 1", "b.c = 2", "b = {c = 1}" }

---Tables in any order, or a valid document with a few characters changed.
local function doubtful_document()
  local lines = {}
  for index = 1, math.random(0, 1) * math.random(4) do
    lines[index] = LINES[math.random(#LINES)]
  end
  local source = lines[1] and table.concat(lines, "\n") or VALID[math.random(#VALID - 1)][1]
  for _ = 1, lines[1] and 0 or math.random(2) do
    local at, pieces = math.random(#source), "[]{}\"'\\.,=#_ \n\r01ea-+"
    local index = math.random(#pieces + 5)
    source = source:sub(1, at - 1) .. pieces:sub(index, index) .. source:sub(at + math.random(0, 1))
  end
  return source
end

test("any text gives a table or a line number", function()
  math.randomseed(harness.SEED)
  for _ = 1, harness.ROUNDS do
    local document, problem = toml.parse(doubtful_document())
    assert(document or problem:find("^line %d+: "))
  end
end)

local REFEREE = [[
import json, sys, tomllib
def read(source):
    try:
        return json.loads(json.dumps(tomllib.loads(source), allow_nan=False))
    except tomllib.TOMLDecodeError:
        return False
    except ValueError:
        return "infinite"
print(json.dumps([read(source) for source in json.load(open(sys.argv[1]))]))
]]

if harness.IS_SOAK then
  test("tomllib accepts the same documents, and reads them alike", function()
    math.randomseed(harness.SEED)
    local sources = {}
    for index = 1, harness.ROUNDS do
      sources[index] = doubtful_document()
    end
    local python = spawn { "python3", "-c", REFEREE, "all", cwd = harness.folder { all = sources } }
    assert_eq(python:wait(), 0, python:output())
    for index, expected in ipairs(json.decode(python:output())) do
      if expected ~= "infinite" then
        assert_eq(toml.parse(sources[index]) or false, expected, sources[index])
      end
    end
  end)
end
