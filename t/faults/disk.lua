-- Evidence and output that cannot be written.
local harness = require "../_harness"
local support = require "_support"

local gives, shell = support.gives, support.shell

local QUIET = { ["s.lua"] = support.CHILD .. "assert(true)" }
local LOUD = {
  ["s.lua"] = support.CHILD .. [[for _ = 1, 3000 do print(("x"):rep(100)) end assert(true)]],
}

---The script gets a disk of that size at disk/, which only it sees.
local function on_small_disk(size, script, contents)
  local namespace = { "unshare", "--map-root-user", "--mount" }
  local mount = ("mkdir disk && mount -t tmpfs -o size=%s none disk"):format(size)
  if shell(mount, {}, namespace).code ~= 0 then
    skip "this machine lets no test mount a disk of its own"
  end
  return shell(mount .. " && " .. script, contents, namespace)
end

test("a disk that fills up makes an error of a pass, in results.json too", function()
  local script = "mcrun s.lua --evidence disk/out; code=$?; cp -r disk/out .; exit $code"
  local run = on_small_disk("200k", script, LOUD)
  gives(run, 3, "evidence was lost: .*No space left on device")
  assert_eq(support.verdict(run), "error")
end)

test("a disk that is full from the start stops the run before it begins", function()
  local fill = "cat /dev/zero > disk/filler 2>/dev/null; "
  local run = on_small_disk("16k", fill .. "mcrun s.lua --evidence disk/out", QUIET)
  gives(run, 3, "cannot write the evidence: .*No space left on device")
  assert(not harness.exists(run.folder .. "/child"))
end)

test("a full temporary folder is named, and nothing is left in it", function()
  local contents = {
    ["s.lua"] = "server:command 'list'",
    ["game/config/large"] = ("x"):rep(100000),
    ["game/server.jar"] = harness.read(harness.ROOT .. "/build/share/sandbox/sandbox.jar"),
    ["instances/a.json"] = { dir = "game", loader = "minestom", args = { "-jar", "server.jar" } },
  }
  local script =
    "TMPDIR=$PWD/disk mcrun s.lua --evidence out; code=$?; echo left: $(ls disk).; exit $code"
  gives(on_small_disk("16k", script, contents), 3, "(?i)no space left on device", "left: ?\\.")
end)

test("a limit on the size of files is no crash, and no earlier pass survives it", function()
  for _, limit in ipairs { 0, 150 } do
    local limited = ("(ulimit -f %d; mcrun s.lua --evidence out)"):format(limit)
    local run = shell("mcrun s.lua --evidence out >/dev/null && " .. limited, LOUD)
    gives(run, 3, "File too large")
    assert_not_contains(harness.read(run.folder .. "/out/results.json"), '"exit_code": 0')
    assert_not_contains(harness.read(run.folder .. "/out/summary.md"), "FAIL=0")
  end
end)

test("a folder that may not be written is refused, with the reason", function()
  -- Root may write anywhere, but not once it has given that up.
  local is_root = shell("test $UID = 0").code == 0
  local wrapper = is_root and { "setpriv", "--bounding-set=-dac_override" } or nil
  for _, option in ipairs { "", "--evidence=.", "--evidence=a/b" } do
    local script = ("chmod 555 .; mcrun s.lua %s; code=$?; chmod 755 .; exit $code"):format(option)
    gives(shell(script, QUIET, wrapper), 2, "(?i)cannot write the evidence: .*permission denied")
  end
end)

test("evidence that is removed during the run is an error", function()
  local contents = { ["s.lua"] = support.CHILD .. "assert(os.execute 'rm -r out')" }
  gives(shell("mcrun s.lua --evidence out", contents), 3, "evidence was lost")
end)

test("output that a full disk loses is an error", function()
  local contents = { ["s.lua"] = QUIET["s.lua"], ["red.lua"] = "assert(false)" }
  contents["s.json"] = { steps = { { id = "a", target = "server", path = "/status" } } }
  for _, words in ipairs { "--help", "compile s.json", "s.lua", "s.lua --format json" } do
    gives(
      shell(("mcrun %s >/dev/full"):format(words), contents),
      3,
      "cannot write to standard output"
    )
  end
  gives(shell("mcrun red.lua >/dev/full", contents), 1, "cannot write to standard output")
end)

test("when standard output is closed, the run goes on and its verdict stands", function()
  for _, ending in ipairs { ">&-", "| true; exit ${PIPESTATUS[0]}" } do
    local run = shell("mcrun s.lua --evidence out " .. ending, LOUD)
    gives(run, 0, "^mcrun: standard output [^\n]*closed[^\n]*\n$")
    assert_eq(support.verdict(run), "pass")
  end
  local run = shell("mcrun s.lua --evidence out <&- >&- 2>&-", { ["s.lua"] = "error 'red'" })
  assert_eq({ run.code, support.verdict(run) }, { 1, "fail" })
end)
