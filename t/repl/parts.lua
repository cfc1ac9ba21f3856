-- Completion, keys and locals, each by itself.
local Keyboard = require "mcrun.repl.keyboard"
local Locals = require "mcrun.repl.locals"
local complete = require "mcrun.repl.completion"
local harness = require "../_harness"

before_each(function()
  math.randomseed(harness.SEED)
end)

local function trapped_scope()
  local locals = Locals.new(_G)
  local trap = { __index = error, __pairs = error, __len = error }
  locals:declare("trap", setmetatable({ inner = { field = 1, method = print } }, trap))
  locals:declare("word", "text")
  return locals
end

test("completion looks, and calls nothing", function()
  local locals = trapped_scope()
  for before, expected in pairs {
    ["x = tra"] = { "trap" },
    ["whi"] = { "while" },
    ["trap.inner."] = { "field", "method" },
    ["f(1 ..trap.inner:"] = { "method" },
    ["trap.missing."] = {},
    ["word:up"] = { "upper" },
    ["server:wait_l"] = { "wait_log" },
    ["client.name."] = {},
    ["client:ne"] = {},
    ["f().pri"] = {},
    ['probe.get(server, "/log/'] = { "/log/tail" },
  } do
    assert_eq(complete(locals, before), expected, before)
  end
end)

test("every completion goes on from what was typed", function()
  local locals, pieces =
    trapped_scope(), { "trap", "client", "inner", ".", ":", "a", '"/', "probe." }
  for _ = 1, harness.ROUNDS do
    local before = math.random(4) == 1 and harness.awkward_text() or ""
    for _ = 1, math.random(4) do
      before = before .. pieces[math.random(#pieces)]
    end
    local matches, word = complete(locals, before)
    assert_eq(before:sub(#before - #word + 1), word)
    assert_eq((matches[1] or word):sub(1, #word), word)
  end
end)

test("keys come out whole, however their bytes arrive", function()
  local keys = { "a", "é", "门", "😀", "\27[A", "\27[1;5C", "\27OH", "\27b", "\r", "[", "\xFF" }
  for _ = 1, harness.ROUNDS do
    local sent, taken, buffer = {}, {}, ""
    for index = 1, 6 do
      sent[index] = keys[math.random(#keys)]
    end
    sent[7] = "."
    for piece in table.concat(sent):gmatch(math.random(2) == 1 and "." or "..?.?") do
      buffer = buffer .. piece
      while Keyboard.key_at(buffer, 1) do
        taken[#taken + 1] = Keyboard.key_at(buffer, 1)
        buffer = buffer:sub(#taken[#taken] + 1)
      end
    end
    assert_eq(taken, sent)
  end
end)

test("entries do what the same lines do in a file", function()
  local shapes = {
    "local A = B + 1",
    "A = B * 2 % 1000",
    "local A, B = B, A",
    "do local A = 7 B = A end",
    "local function f() A = A + 1 return B end",
    "A = f()",
  }
  for _ = 1, harness.ROUNDS // 5 do
    local lines = { "a, b, c, f = 1, 2, 3, function() return 0 end" }
    for index = 2, 12 do
      local names = { A = string.char(96 + math.random(3)), B = string.char(96 + math.random(3)) }
      lines[index] = shapes[math.random(#shapes)]:gsub("%u", names)
    end
    lines[13] = "return { a, b, c, f() }"
    local locals, result = Locals.new {}, nil
    for _, line in ipairs(lines) do
      result = assert(locals:compile(line))()
    end
    local file = table.concat(lines, "\n")
    assert_eq(result, assert(load(file, "file", "t", {}))(), file)
  end
end)
