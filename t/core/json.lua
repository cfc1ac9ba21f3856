local harness = require "../_harness"
local reader = require "mcrun.core.json"

before_each(function()
  math.randomseed(harness.SEED)
end)

local function random_value(depth)
  local kind = math.random(depth > 3 and 5 or 7)
  if kind == 1 then
    return math.random(0)
  elseif kind == 2 then
    return (math.random() - 0.5) * 10.0 ^ math.random(-30, 30)
  elseif kind == 3 then
    return harness.awkward_text()
  elseif kind < 6 then
    return kind == 4 and math.random(2) == 1 or kind == 5 and json.null
  end
  local container = kind == 6 and json.array() or {}
  for index = 1, math.random(0, 4) do
    container[kind == 6 and index or harness.awkward_text()] = random_value(depth + 1)
  end
  return container
end

test("any value comes back as it went", function()
  for _ = 1, harness.ROUNDS do
    local value = random_value(0)
    local text = json.encode(value)
    assert_eq(json.decode(text), value)
    assert_eq(json.encode(json.decode(text)), text)
    assert_eq(reader.read_as_written(json.encode(value, true), "f"), value)
  end
end)

test("damaged text is a value or an error, never anything worse", function()
  local refused = 0
  for _ = 1, harness.ROUNDS do
    local text = json.encode(random_value(0))
    local cut = math.random(#text)
    local damaged = text:sub(1, cut - 1) .. string.char(math.random(0, 255)) .. text:sub(cut + 2)
    local is_json, problem = pcall(json.decode, damaged)
    if not is_json then
      refused = refused + 1
      assert_match(problem, [[^not JSON: .* at \d+:\d+$]])
    end
  end
  assert(refused > harness.ROUNDS / 4)
end)

test("the quick way for common JSON agrees with json-c, on damaged text too", function()
  local pieces = { "", ",", ":", "]", "}", "-", "0", ".", "e", "\\", '"', " ", "\n", "\0", "nul" }
  local wide = {}
  for index = 1, 100 do
    wide["k" .. index], wide.list = index, table.move({ index }, 1, 1, index, wide.list or {})
  end
  for round = 1, 4 * harness.ROUNDS do
    local text = json.encode(round % 50 == 0 and wide or random_value(0), round % 3 == 0)
    local cut = math.random(#text)
    if round % 4 > 0 then
      text = text:sub(1, cut - 1)
        .. pieces[math.random(#pieces)]
        .. text:sub(cut + math.random(0, 1))
    end
    -- The exponent leaves the whole text to json-c.
    local quick, slow = reader.parse("[1.0," .. text .. "]"), reader.parse("[1e0," .. text .. "]")
    assert_eq({ pcall(json.encode, quick) }, { pcall(json.encode, slow) }, text)
  end
  assert_eq(json.decode('{"a": 1, "a": [], "b": -0}'), { a = {}, b = 0 })
end)

test("numbers, empty containers and slashes keep their form", function()
  local text = '[64,100.0,0.1,9007199254740993,-9223372036854775808,[],{},"a/b",null]'
  assert_eq(json.encode(json.decode(text)), text)
  assert_eq(math.type(json.decode("64")), "integer")
end)

test("a decimal is read as Lua reads it, and written as printf writes it", function()
  for _ = 1, 20 * harness.ROUNDS do
    local whole = math.random(0, math.tointeger(10 ^ math.random(0, 12)))
    local fraction = ("%018d"):format(math.random(0, 999999999999999999)):sub(-math.random(18))
    local text = ("%s%d.%s"):format(math.random(2) == 1 and "-" or "", whole, fraction)
    local number = tonumber(text)
    assert_eq(("%a"):format(json.decode(text)), ("%a"):format(number), text)
    assert_eq(("%a"):format(tonumber(json.encode(number))), ("%a"):format(number), text)
    if #fraction <= 3 and whole < 1e12 then
      assert_eq((json.encode(number):gsub("%.0$", "")), ("%.15g"):format(number))
    end
  end
  assert_eq(json.encode { math.mininteger, -0.0, 0.0005 }, "[-9223372036854775808,-0.0,0.0005]")
end)

test("lua-cjson reads every byte of a long text back, from a line of its own", function()
  local bytes = {}
  for index = 1, 20000 do
    bytes[index] = string.char(math.random(0, 255))
  end
  local records = { { text = table.concat(bytes), t = 1.25 }, {}, { ["\n"] = ("\1"):rep(9000) } }
  local read = {}
  for line in reader.lines(records):gmatch("(.-)\n") do
    assert_eq(line:find("[\0-\31]"), nil)
    read[#read + 1] = require("cjson").decode(line)
  end
  assert_eq(read, records)
  assert_eq(reader.lines {}, "")
  assert_raises(function()
    reader.lines { { kind = "a", [true] = 1 } }
  end, "keys that are text")
end)

test("pretty text has a member on each line, sorted or as they were read", function()
  local read = reader.read_as_written('{"b": [], "a": [1, {}]}', "f")
  local lines =
    { "{", '  "w": 1,', '  "x": {', '    "b": [],', '    "a": [', "      1,", "      {}" }
  assert_eq(json.encode({ x = read, w = 1 }, true), table.concat(lines, "\n") .. "\n    ]\n  }\n}")
end)

test("what is not JSON is refused", function()
  for _, text in ipairs {
    "",
    "{",
    "[1,]",
    "{} x",
    "{}\0x",
    "[1] // c",
    "18446744073709551616",
    ("["):rep(5000),
  } do
    assert_raises(function()
      json.decode(text)
    end, "not JSON")
  end
end)

test("what JSON cannot hold is refused", function()
  local cycle = {}
  cycle.self = cycle
  for reason, value in pairs {
    ["no way to write"] = { 0 / 0 },
    ["a function"] = { print },
    ["gaps or named keys"] = { 1, x = 2 },
    ["keys that are text"] = { [5] = 1 },
    ["contains itself"] = cycle,
  } do
    assert_raises(function()
      json.encode(value)
    end, reason)
  end
end)

test("a file may be written as PowerShell takes it", function()
  local text = [[{ b: 1, /* c: 2 */ 'a': "x: {y: 1}", // d: 3
    "list": [1, 2,], b: 2, }]]
  assert_eq(json.encode(reader.read_as_written(text, "f")), '{"b":2,"a":"x: {y: 1}","list":[1,2]}')
end)
