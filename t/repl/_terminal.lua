-- mcrun in a real terminal: a tmux server of the test's own, on a socket in its folder.
local harness = require "../_harness"

local Terminal = {}
Terminal.__index = Terminal

local PATIENCE = { timeout = 60, interval = 0.02 }

-- The shell outlives mcrun, and shows how it ended and what it left of the terminal.
local SHELL = [[
trap : INT
before=$(stty -g)
sh -c 'echo $$ > pid; exec "$@"' sh "$@"
code=$?
[ "$before" = "$(stty -g)" ] && state=restored || state=spoilt
echo "ended with $code, terminal $state"
read -r _
]]

function Terminal:tmux(...)
  local process = spawn { "tmux", "-u", "-S", "socket", cwd = self.folder, ... }
  assert_eq(process:wait(), 0, process:output())
  return process:output()
end

---The list holds mcrun's arguments; `files`, `folder`, `env` and `width` are optional.
function Terminal.open(options)
  local self = setmetatable({ folder = options.folder or harness.folder(options.files) }, Terminal)
  local env = { CI = false, TMUX = false, MCRUN_CACHE = self.folder .. "/cache", LC_ALL = "C" }
  for name, value in pairs(options.env or {}) do
    env[name] = value
  end
  -- In the foreground, so that it ends with the test.
  spawn { "tmux", "-D", "-u", "-f", "/dev/null", "-S", "socket", cwd = self.folder, env = env }
  wait_until(function()
    return spawn({ "tmux", "-N", "-S", "socket", "start-server", cwd = self.folder }):wait() == 0
  end, PATIENCE)
  local size = { "-x", tostring(options.width or 100), "-y", "50" }
  local command = { "new-session", "-d", "-c", self.folder, table.unpack(size) }
  for _, word in ipairs { "sh", "-c", SHELL, "sh", harness.BINARY, "--evidence=out" } do
    command[#command + 1] = word
  end
  self:tmux(table.unpack(table.move(options, 1, #options, #command + 1, command)))
  return self
end

---All that was shown, without the blank rows at its end.
function Terminal:screen()
  return (self:tmux("capture-pane", "-p", "-S", "-"):gsub("%s+$", ""))
end

---Waits until the screen matches a PCRE2 pattern.
function Terminal:shows(pattern)
  wait_until(function()
    local screen = self:screen()
    assert(re.find(screen, pattern), ("no %s in:\n%s"):format(pattern, screen))
  end, PATIENCE)
  return self
end

function Terminal:type(text)
  self:tmux("send-keys", "-l", "--", text)
  return self
end

---Keys by tmux's names for them.
function Terminal:press(...)
  self:tmux("send-keys", ...)
  return self
end

---Types a line, and waits for the next prompt to come after the answer, which is a pattern.
function Terminal:enter(line, answer)
  local echo = re.escape(line:sub(-20))
  return self:type(line .. "\r"):shows(([[(?s)%s\n.*%s.*>\z]]):format(echo, answer or ""))
end

function Terminal:signal(name)
  assert(os.execute(("kill -s %s %d"):format(name, tonumber(harness.read(self.folder .. "/pid")))))
  return self
end

function Terminal:ends_with(code)
  self:shows("ended with")
  assert_contains(self:screen(), ("ended with %d, terminal restored"):format(code))
  return self
end

return Terminal
