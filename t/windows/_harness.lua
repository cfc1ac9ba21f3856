-- What t/_harness.lua does otherwise when it runs in mcrun.exe.
local re = require "mcrun.core.re"

local POSIX_TOOLS =
  re.compile [[^(?:sh|bash|script|tmux|node|python3|xmllint|chromium|zip|sleep|ln|chmod)$]]
---What shows that a scenario, an instance or a script was written for a POSIX system.
local POSIX_TEXT =
  re.compile [[(?x) (?| ["'](sh|sleep)["'], | (/dev/|/proc/|/bin/sh) | \b(mkfifo|kill\ -|sleep\ \d) )]]

return function(harness, Run)
  harness.PUPPET = harness.ROOT .. "/build/t.exe/puppet.exe"
  harness.ERRORS_APART = { harness.PUPPET, "apart", "--" }

  function harness.needs(what)
    skip("the tests under Windows have no " .. what)
  end

  -- A test that needs a POSIX system says so by using it.
  local start, make_folder = spawn, harness.folder
  function spawn(what, ...) -- luacheck: ignore
    if type(what) == "table" and POSIX_TOOLS:find(tostring(what[1])) then
      harness.needs(what[1])
    end
    return start(what, ...)
  end

  function os.execute() -- luacheck: ignore
    harness.needs("sh")
  end
  io.popen = os.execute -- luacheck: ignore

  function harness.folder(contents)
    for _, content in pairs(contents or {}) do
      local sign = type(content) == "string" and utf8.len(content) and re.match(content, POSIX_TEXT)
      local has_shell_line = type(content) == "table" and type(content.build) == "string"
      if sign or has_shell_line then
        harness.needs(sign or "sh")
      end
    end
    return make_folder(contents)
  end

  function Run:signal(name)
    if name == "INT" then
      -- The guardian presses Ctrl-C on the console that the puppet and the run share.
      self.process.process.child:signal(name)
    elseif name == "KILL" then
      assert_eq(spawn({ harness.PUPPET, "kill", self:file(".pid") }):wait(), 0)
    else
      harness.needs("SIG" .. name)
    end
  end
end
