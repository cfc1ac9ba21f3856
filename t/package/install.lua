-- What `make install` lays out. _installed.lua does the same from a clone and from the packages.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local function install(binary, prefix)
  support.output {
    "sh",
    "-c",
    'umask 077; tools/package/install "$@"',
    "sh",
    binary,
    prefix,
    cwd = harness.ROOT,
  }
end

local function files_in(folder, ...)
  return support.output { "find", folder, "-type", "f", ... }
end

test("an installation is readable by all, replaces an older one, and is removed whole", function()
  local prefix = harness.folder { ["bin/other"] = "", ["share/mcrun/sandbox/lib/old.jar"] = "" }
  install(harness.BINARY, prefix)
  assert_eq(files_in(prefix .. "/share", "!", "-perm", "-444", "-o", "-name", "old.jar"), "")
  assert_match(support.output { prefix .. "/bin/mcrun", "--version" }, [[^mcrun \d+\.\d+\.\d+\n$]])
  support.output { prefix .. "/bin/mcrun", "check", prefix .. "/share/doc/mcrun/scenarios" }
  install("--remove", prefix)
  assert_eq(files_in(prefix), prefix .. "/bin/other\n")
end)

test("NOTICE names every jar that is bundled", function()
  local notice = harness.read(harness.ROOT .. "/NOTICE")
  local patterns = {}
  for name in notice:gmatch("([%w_*-]+)%.jar") do
    patterns[#patterns + 1] = name:gsub("%*", ".*")
  end
  for path in files_in(harness.ROOT .. "/build/share", "-path", "*/lib/*"):gmatch("[^\n]+") do
    assert_match(files.name_of(path), ("^(%s)\\.jar$"):format(table.concat(patterns, "|")))
  end
end)

harness.soak_test("the sandbox says nothing of a start-up cache that it cannot use", function()
  local prefix = harness.folder { ["s.lua"] = [[assert_not_contains(server:command("list"), "?")]] }
  install(harness.BINARY, prefix)
  for _, spoil in ipairs { "touch sandbox.jar", "echo other > sandbox.jsa", "rm sandbox.jsa" } do
    support.output { "sh", "-c", spoil, cwd = prefix .. "/share/mcrun/sandbox" }
    support.output { "bin/mcrun", "s.lua", "--instance=sandbox", "--evidence=out", cwd = prefix }
    local log = harness.read(prefix .. "/out/logs/server.log")
    assert_eq(re.match(log, [[(?i)\b(?:aot|cds|jsa|archive|warning)\b]]), nil, log)
  end
end)
