-- mcrun.exe on a console, whose keys the puppet presses and whose screen it reads.
local harness = require "../../_harness"

local PATIENCE = { timeout = 60, interval = 0.05 }
local CTRL, ENTER = 8, 13
local VIRTUAL_TERMINAL = 4
local UTF8 = 65001
---A key's code, its character, and the keys that are held with it.
local KEYS = {
  Left = { 0x25, 0, 0 },
  Up = { 0x26, 0, 0 },
  Down = { 0x28, 0, 0 },
  Home = { 0x24, 0, 0 },
  End = { 0x23, 0, 0 },
  Delete = { 0x2E, 0, 0 },
  F5 = { 0x74, 0, 0 },
  Backspace = { 8, 8, 0 },
  ["Ctrl-Left"] = { 0x25, 0, CTRL },
}

local Console = {}
Console.__index = Console

-- Wine 8 accepts the mode for escape sequences, and then shows them as text.
local function open(contents, ...)
  local folder = harness.folder(contents)
  local env = {
    CI = false,
    TERM = contents["s.lua"] and "dumb" or false,
    NO_COLOR = "1",
    MCRUN_CACHE = folder .. "/cache",
  }
  local process =
    spawn { harness.PUPPET, "console", "--", harness.BINARY, cwd = folder, env = env, ... }
  return setmetatable({ process = process, folder = folder }, Console)
end

function Console:read_screen()
  local column, mode, page, rows =
    self.process:expect([[^screen (\d+) (\d+) (\d+) (.*)$]], { timeout = 60 })
  self.column, self.mode, self.page = tonumber(column), tonumber(mode), tonumber(page)
  return (rows:gsub(" *¶", "\n"):gsub("\n+$", ""))
end

---Waits until the screen matches a PCRE2 pattern.
function Console:shows(pattern)
  wait_until(function()
    self.process:send("")
    assert_match(self:read_screen(), pattern)
  end, PATIENCE)
  return self
end

function Console:type(text)
  for _, code in utf8.codes(text) do
    self.process:send(("%d %d 0"):format(code == ENTER and ENTER or 0, code))
  end
  return self
end

function Console:press(...)
  for _, name in ipairs { ... } do
    local letter = name:match("^Ctrl%-(%u)$")
    local key = KEYS[name] or { letter:byte(), letter:byte() - ("@"):byte(), CTRL }
    self.process:send(table.concat(key, " "))
  end
  return self
end

test("the prompt edits a line, completes names and recalls earlier lines", function()
  local console = open({}, "repl"):shows [[>\z]]
  console:type('#"门é门x"'):press("Left", "Left", "Backspace", "Delete", "F5"):type("\r")
  console:shows [[> #"门 ?é"\n5\n>\z]]
  console:press("Up", "Home"):type("1 + \r"):shows [[\n6\n>\z]]
  console:type("lost"):press("Ctrl-C"):shows [[> lost\^C\n>\z]]
  console
    :type("1 + 20 + 300")
    :press("Ctrl-W", "Ctrl-Left", "Ctrl-Y", "End")
    :shows [[> 1 \+ 30020 \+\z]]
  console:press("Ctrl-U"):type("wait_unt\t"):shows [[\n> wait_until\z]]
  console:press("Ctrl-A", "Ctrl-K"):type("#"):press("Ctrl-R"):shows [[\n> 1 \+ #"门 ?é"\z]]
  console:press("Ctrl-R"):shows [[\n> #"门 ?é"\z]]
  console:press("Home", "Ctrl-F")
  wait_until(function()
    assert_eq(console:shows("#").column, 3)
  end, PATIENCE)
  console:press("Down", "Down"):shows [[\n> #\z]]
  console
    :press("Backspace")
    :type("for i = 1, 2 do\rprint(i * 111)\rend\r")
    :shows [[\n111\n222\n>\z]]
  console:press("Up"):shows [[\n> for i = 1, 2 do\nprint\(i \* 111\)\nend\z]]
  console:press("Ctrl-U"):shows [[\n222\n>\z]]
  console:press("Ctrl-D").process:close_input()
  assert_eq(console.process:wait(), 0)
end)

test("output goes above a long line that is being typed", function()
  local console = open({}, "repl"):shows [[>\z]]
  console:type 'spawn(function() wait_until(load "return io.open[[go]]", {timeout=99}) print "news" end)\r'
  console:shows([[\n>\z]]):type(("x"):rep(100)):shows [[\n> x+(\nx+)+\z]]
  assert(io.open(console.folder .. "/go", "w")):close()
  console:shows [[[^x]\nnews\n> x+(\nx+)+\z]]
end)

test("the console shows UTF-8 and colours while mcrun runs, and is left as it was found", function()
  local source = 'print "é" wait_until(function() return io.open "go" end, { timeout = 99 })'
  local console = open({ ["s.lua"] = source }, "s.lua"):shows("é")
  assert_eq({ console.mode & VIRTUAL_TERMINAL, console.page }, { VIRTUAL_TERMINAL, UTF8 })
  assert(io.open(console.folder .. "/go", "w")):close()
  console.process:close_input()
  assert_contains(console:read_screen(), "1 passed")
  assert(console.mode & VIRTUAL_TERMINAL == 0 and console.page ~= UTF8)
end)

test("a child's errors reach that console, and a question is answered in any script", function()
  local source = 'assert(io.popen("echo complaint 1>&2"):close())'
  open({ ["s.lua"] = source }, "s.lua"):shows("(?s)complaint.*1 passed")
  open({}, "init"):shows(":\\z"):type("没有\r"):shows("(?s)没 ?有.*没 ?有")
end)
