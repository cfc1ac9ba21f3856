-- The prompt on a real terminal, without a game.
local Terminal = require "_terminal"
local harness = require "../_harness"

local function open(options)
  options = options or {}
  table.insert(options, 1, "repl")
  return Terminal.open(options):shows [[>\z]]
end

test("editing, with wide letters", function()
  local terminal = open()
  terminal:type('#"门é😀x"'):press("Left", "Left", "BSpace", "DC", "F5", "Enter")
  terminal:shows [[> #"门é"\n5\n>\z]]
  terminal:press("Up", "Home"):type("1 + "):press("Enter"):shows [[\n6\n>\z]]
  terminal:type("lost"):press("C-c"):shows [[> lost\^C\n>\z]]
  terminal:type("for i = 1, 2 do\r\tprint(i * 111)\rend\r"):shows [[\n111\n222\n>\z]]
  terminal:press("Up", "Enter"):shows [[(?s)\n222\n.*\n111\n222\n>\z]]
  terminal:type("if true then\r"):shows([[\n\.\z]]):press("C-c"):enter("7 * 6", "42")
  terminal:type("门"):press("C-r"):shows([[> 1 \+ #"门é"\z]]):press("C-c", "C-d"):ends_with(0)
end)

test("output goes above a line that is being typed, and sends no escape sequence", function()
  local terminal = open { width = 30 }
  local news =
    [[wait_until(function() return io.open "go" end, { timeout = 99 }) print "\27[2Jnews"]]
  terminal:type(("t = spawn(function() %s end)\r"):format(news)):shows [[\)\n>\z]]
  -- A lone Escape is the start of a key, and must not hold the loop up.
  terminal:type('#"' .. ("门"):rep(20)):shows([[门\n门+\z]]):press("Escape")
  assert(io.open(terminal.folder .. "/go", "w")):close()
  terminal:shows [[\)\n\\x1B\[2Jnews\n> #"门{13}\n门{7}\z]]
  terminal:type('[C"\r'):shows [[\n60\n>\z]]

  -- An entry from the history has its line breaks.
  terminal:type("do\rlocal y\rend\r"):shows [[end\n>\z]]
  news = news:gsub('"go"', '"again"')
  terminal:type(("t = spawn(function() %s end)\r"):format(news)):shows [[\)\n>\z]]
  terminal:press("Up", "Up"):shows [[\)\n> do\nlocal y\nend\z]]
  assert(io.open(terminal.folder .. "/again", "w")):close()
  terminal:shows [[\)\n\\x1B\[2Jnews\n> do\nlocal y\nend\z]]
end)

test("Ctrl-C ends the call and not the prompt", function()
  local terminal = open()
  terminal:enter("local kept = 41")
  for index, call in ipairs {
    "sleep(99)",
    "while true do pcall(function() while true do end end) end",
    "os.execute('sleep 99')",
  } do
    terminal:type(("print(%d * 1000) %s\r"):format(index, call)):shows(index .. [[000\z]])
    terminal:press("C-c"):shows [[interrupted\n>\z]]
  end
  -- The watchdog must have forgotten the signal, or it would break this read.
  terminal:type("print(4000) return io.read() .. kept\r"):shows [[4000\z]]
  sleep(0.1)
  terminal:type("x\r"):shows [["x41"\n>\z]]
  terminal:type(".exit\r"):ends_with(0)
end)

test("Tab completes", function()
  local terminal = open()
  terminal:type("client:walk_t"):shows("walk_t"):press("Tab"):shows [[client:walk_to\z]]
  terminal:press("C-u"):type("assert_n"):shows("assert_n"):press("Tab")
  terminal:shows [[assert_near +assert_never.*\n(.*\n)?> assert_n\z]]
  terminal:press("C-u"):type(".sa"):shows([[\.sa\z]]):press("Tab"):shows [[> \.save\z]]
end)

test("a signal leaves the terminal as it was", function()
  open():type("half a line"):shows("half"):signal("TERM"):ends_with(143)
  open():type("print(6 * 7) while true do end\r"):shows("42"):signal("TERM"):ends_with(143)
end)

test("the history lasts, without secrets", function()
  local first = open { env = { MCRUN_TOKEN = "hunter2hunter2" } }
  first
    :enter('"first" .. "门"', "first门")
    :enter('x = "hunter2hunter2"')
    :enter('y = { password = "abc" }')
  first:press("C-d"):ends_with(0)
  assert_eq(harness.read(first.folder .. "/cache/repl-history"), '"\\"first\\" .. \\"门\\""\n')
  local second = open { env = { MCRUN_CACHE = first.folder .. "/cache" } }
  second:press("Up", "Enter"):shows [[\n"first门"\n>\z]]
end)

test("a game that does not start, or Ctrl-C while it does, ends it", function()
  local function starting(script)
    local instance =
      { loader = "vanilla", dir = "run", start = { exe = "sh", args = { "-c", script } } }
    local files = { ["i.json"] = instance, ["run/server.properties"] = "online-mode=false\n" }
    return Terminal.open { "repl", "--instance=i.json", files = files }
  end
  starting("echo no good; exit 7"):ends_with(3):shows("no good")
  starting("read -r _"):shows("starting the server"):press("C-c"):ends_with(130)
end)

test("it ends with its terminal", function()
  -- LeakSanitizer's check at the exit hangs when the terminal's last signals arrive during it.
  local terminal = open { env = { LSAN_OPTIONS = "detect_leaks=0" } }
  local pid = tonumber(harness.read(terminal.folder .. "/pid"))
  terminal:tmux("kill-session")
  wait_until(function()
    return not harness.is_alive(pid)
  end, { timeout = 60 })
end)
