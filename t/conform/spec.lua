-- The reader of openapi.yaml, on which every verdict about a reply's shape depends.
local spec = require "mcrun.cli.conform.spec"

local function violation(value, schema)
  return spec.violation(json.decode(value), json.decode(schema), "v")
end

test("each keyword lets the right value through and stops the wrong one", function()
  for _, case in ipairs {
    { '{"type": "integer"}', "2.0", "2.5" },
    { '{"type": "number"}', "2", '"2"' },
    { '{"type": "string"}', '""', "null" },
    { '{"type": "object"}', "{}", "[]" },
    { '{"type": "object"}', "{}", "null" },
    { '{"type": "array"}', "[]", "{}" },
    { '{"const": false}', "false", "true" },
    { '{"enum": ["a", "b"]}', '"b"', '"c"' },
    { '{"required": ["a"]}', '{"a": false}', '{"b": 1}' },
    { '{"properties": {"a": {"type": "boolean"}}}', '{"b": 1}', '{"a": 1}' },
    { '{"properties": {"a": {}}, "additionalProperties": {"const": 1}}', '{"a": 2}', '{"b": 2}' },
    { '{"items": {"minimum": 1, "maximum": 2}}', "[1, 2]", "[1, 3]" },
    { '{"minItems": 1}', "[1]", "[]" },
    { '{"maxItems": 1}', "[1]", "[1, 2]" },
    { '{"oneOf": [{"type": "number"}, {"type": "integer"}]}', "1.5", "1" },
    { '{"$ref": "#/components/schemas/Position"}', "[1, 2, 3]", '{"x": 1, "y": 2}' },
  } do
    local schema, right, wrong = table.unpack(case)
    assert_eq(violation(right, schema), nil, schema)
    assert(violation(wrong, schema), schema)
  end
end)

test("a keyword that it does not know is an error, and openapi.yaml uses none", function()
  assert_raises(function()
    violation("1", '{"multipleOf": 2}')
  end, "uses the keyword multipleOf")

  local function walk(schema)
    for keyword, argument in pairs(schema) do
      assert(spec.KEYWORDS[keyword], keyword)
      local is_group = keyword == "properties" or keyword == "oneOf"
      local is_one = keyword == "items" or keyword == "additionalProperties"
      for _, inner in pairs(is_group and argument or is_one and { argument } or {}) do
        walk(inner)
      end
    end
  end
  for _, schema in pairs(spec.schemas) do
    walk(schema)
  end
  for _, methods in pairs(spec.paths) do
    for _, operation in pairs(methods) do
      walk(operation.success)
    end
  end
end)
