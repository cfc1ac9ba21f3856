local Output = require "mcrun.core.output"
local harness = require "../_harness"
local inspect = require "mcrun.core.inspect"
local literal = require "mcrun.compile.literal"
local template = require "mcrun.core.template"
local text = require "mcrun.core.text"
local url = require "mcrun.game.url"

before_each(function()
  math.randomseed(harness.SEED)
end)

local function random_bytes()
  local bytes = {}
  for index = 1, math.random(0, 12) do
    bytes[index] = math.random(2) == 1 and math.random(0x80, 0xF5) or math.random(0, 255)
  end
  return string.char(table.unpack(bytes))
end

test("any bytes become valid UTF-8, and valid UTF-8 stays as it is", function()
  for _ = 1, harness.ROUNDS * 4 do
    local bytes = random_bytes()
    assert(utf8.len(text.valid(bytes)))
    assert_eq(text.valid(bytes) == bytes, utf8.len(bytes) ~= nil)
    assert_eq(re.find(text.printable(bytes), [=[[\x00-\x08\x0B-\x1F\x7F-\x9F]]=]), nil)
  end
end)

test("text is shortened between characters", function()
  assert_eq(text.shorten("门门门", 4), "门… (9 bytes)")
  assert_eq(text.shorten("abc", 3), "abc")
end)

test("colour codes go, and a lone section sign stays", function()
  assert_eq(
    text.plain("§c§lRed \27[31mtext\27[0m §x§1§2§3§4§5§6hex § z"),
    "Red text hex § z"
  )
end)

test("a suggestion is made only for a near miss", function()
  assert_eq(text.suggestion("epxect", { expect = 1, retry = 1 }), "; did you mean 'expect'?")
  assert_eq(text.suggestion("banana", { expect = 1, retry = 1 }), "")
end)

test("values are shown in a fixed order, cycles included", function()
  local value = { 1, "a\n", b = json.null, a = { ["x y"] = 0.1 + 0.2 } }
  value.c = value
  local shown = '{ 1, "a\\n", a = { ["x y"] = 0.30000000000000004 }, b = json.null, c = {...} }'
  assert_eq(inspect(value), shown)
end)

test("a query survives being decoded twice", function()
  for _ = 1, harness.ROUNDS do
    local query = { a = harness.awkward_text(), b = harness.awkward_text() }
    local target = url.target("/x", query)
    assert_match(target, [[^/x\?[\w%&=.~:,/-]+$]])
    assert_eq(url.query(target), query)
  end
end)

test("any string is the same string as Lua source", function()
  for _ = 1, harness.ROUNDS do
    local content = harness.awkward_text() .. random_bytes()
    assert_eq(load("return " .. literal.string(content), "literal", "t", {})(), content)
  end
end)

test("a variable cannot break out of a JSON string", function()
  for _ = 1, harness.ROUNDS do
    local value = harness.awkward_text() .. "{{v}}"
    local filled = template.fill_json('{"a":"<{{v}}>","b":"{{v}}"}', function()
      return value
    end)
    assert_eq(json.decode(filled), { a = "<" .. value .. ">", b = value })
  end
end)

test("output gives the same lines however it is cut", function()
  for _ = 1, harness.ROUNDS // 10 do
    local whole = (harness.awkward_text() .. "\r\n" .. harness.awkward_text()):rep(3)
    local output, position = Output.new("cut"), 1
    output.log.write = function() end
    while position <= #whole do
      local size = math.random(9)
      output:write(whole:sub(position, position + size - 1))
      position = position + size
    end
    assert_eq(output:text(), (whole:gsub("\r\n", "\n")))
  end
end)

test("addresses", function()
  assert_eq({ url.split_address("mc.example") }, { "mc.example", 25565 })
  assert_eq({ url.split_address("[::1]:7") }, { "::1", 7 })
  for _, bad in ipairs { "", ":1", "a:0", "a:65536", "a:b", "a b:1" } do
    assert_eq(url.split_address(bad), nil, bad)
  end
end)

test("patterns", function()
  assert_eq({ re.match("x=12 \xFF y=3", [[x=(\d+)(z)?]]) }, { "12", false })
  assert(re.find("\xFF门", "^门|门$"))
  for _ = 1, harness.ROUNDS do
    local content = harness.awkward_text()
    assert_eq(re.match(content, "\\A" .. re.escape(content) .. "\\z"), content)
  end
  assert_raises(function()
    re.compile("(")
  end, "bad pattern")
end)
