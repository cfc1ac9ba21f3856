-- The XML reader.
local harness = require "../_harness"
local xml = require "mcrun.host.xml"

local function problem_of(document)
  local root, problem = xml.parse(document)
  assert_eq(root, nil)
  return problem
end

test("a file reads the same however it was saved", function()
  local plain = '<a k="é">\n<b/>x<![CDATA[<]]><!-- no -->&amp;&#x95E8;</a>'
  local wanted = {
    { name = "b", attributes = {}, text = "" },
    name = "a",
    attributes = { k = "é" },
    text = "\nx<&门",
  }
  local latin = plain:gsub("é", "\xE9")
  for _, saved in ipairs {
    plain,
    "\u{FEFF}" .. plain:gsub("\n", "\r\n"),
    '<?xml version="1.0" encoding="ISO-8859-1"?>' .. latin,
    "\xFF\xFE" .. latin:gsub(".", "%0\0"),
  } do
    assert_eq(xml.parse(saved), wanted)
  end
end)

test("entities are refused", function()
  for _, doctype in ipairs {
    '<!DOCTYPE a [<!ENTITY e "ee"><!ENTITY f "&e;&e;">]>',
    '<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]>',
    '<!DOCTYPE a SYSTEM "other.dtd">',
    "<!DOCTYPE a>",
  } do
    assert_contains(problem_of("\n" .. doctype .. "<a>&e;</a>"), "line 2: a DOCTYPE is refused")
  end
  assert_eq(problem_of("<a>&e;</a>"), "line 1: undefined entity")
end)

test("the limits of size and depth", function()
  local largest = "<a>" .. ("x"):rep((16 << 20) - 7) .. "</a>"
  assert_eq(#xml.parse(largest).text, #largest - 7)
  assert_eq(problem_of(largest .. " "), "it is larger than 16 MiB")
  assert(xml.parse(("<a>"):rep(64) .. ("</a>"):rep(64)))
  assert_contains(problem_of(("<a>"):rep(64) .. "<a/>" .. ("</a>"):rep(64)), "more than 64 deep")
end)

local function random_text()
  return (harness.awkward_text():gsub("\1", ""))
end

local function escaped(text)
  return (
    text:gsub('[<>&"\t\r\n]', function(character)
      return ("&#%d;"):format(character:byte())
    end)
  )
end

---@return table element, string document
local function random_element(depth)
  local element = { name = "e" .. math.random(9), attributes = {}, text = "" }
  local parts = { "<", element.name }
  for index = 1, math.random(0, 3) do
    element.attributes["k" .. index] = random_text()
    parts[#parts + 1] = (' k%d="%s"'):format(index, escaped(element.attributes["k" .. index]))
  end
  parts[#parts + 1] = ">"
  for index = 1, math.random(0, depth) do
    local text = random_text()
    element.text, parts[#parts + 1] = element.text .. text, escaped(text)
    element[index], parts[#parts + 1] = random_element(depth - 1)
  end
  return element, ("%s</%s>"):format(table.concat(parts), element.name)
end

test("any tree is read back, and no part of one is taken for a document", function()
  math.randomseed(harness.SEED)
  for _ = 1, harness.ROUNDS do
    local element, document = random_element(3)
    assert_eq(xml.parse(document), element, document)
    assert_match(problem_of(document:sub(1, math.random(#document) - 1)), [[^line \d+: ]])
  end
end)
