-- mcrun as users get it: from a clone, a .deb and a tarball, with the checkout gone, and not as
-- root. It builds the last commit anew, so `make test-packages` runs it and `make test` does not.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local NOBODY = 65534

local place, deb, tarball

local function only_file(folder, pattern)
  return support.output({ "find", folder, "-name", pattern }):match("^([^\n]+)\n$")
end

before_all(function()
  place = support.output({ "mktemp", "-d", "-t", "mcrun-installed.XXXXXX" }):match("[^\n]+")
  local clone = place .. "/clone"
  support.output { "chmod", "755", place }
  support.output { "git", "clone", "--quiet", "file://" .. harness.ROOT, clone }
  local job =
    { workspace = clone, temp = place .. "/runner", action = clone .. "/tools/package/action" }
  support.output((support.action_step(1, {}, job)))
  support.output { "make", "deb", "tarball", cwd = clone }
  support.output {
    "make",
    "install",
    "PREFIX=/opt/x y",
    "DESTDIR=" .. place .. "/stage",
    cwd = clone,
  }
  support.output { "mv", clone .. "/build/package", place }
  assert(not files.remove_tree(clone))
  deb, tarball = only_file(place .. "/package", "*.deb"), only_file(place .. "/package", "*.tar.gz")
end)

after_all(function()
  files.remove_tree(place)
end)

local function run_portal(prefix)
  local home = harness.folder()
  local scenario = prefix .. "/share/doc/mcrun/scenarios/portal.lua"
  local command =
    { "sh", "-c", 'test "$(id -u)" != 0 && exec "$@"', "sh", prefix .. "/bin/mcrun", scenario }
  if support.output { "id", "-u" } == "0\n" then
    support.output { "chown", NOBODY, home }
    local ids = { "--reuid=" .. NOBODY, "--regid=" .. NOBODY }
    command = { "setpriv", ids[1], ids[2], "--clear-groups", table.unpack(command) }
  end
  local jdk = support.output({ harness.ROOT .. "/tools/find-jdk" }):match("[^\n]+")
  command.cwd, command.env = home, { HOME = home, MCRUN_CACHE = home .. "/cache", JAVA_HOME = jdk }
  assert_match(support.output(command), "[1-9]\\d* passed, 0 failed")
end

local function assert_licences(prefix, ...)
  local names = table.concat(files.list(prefix .. "/share/doc/mcrun/licences"), " ")
  for _, name in ipairs { "lua5.4", "cjson", "edit", "bsd", "minizip", "yaml", "http-parser", ... } do
    assert_contains(names, name)
  end
  assert_match(names, "Apache-2.0.*LGPL-3")
  assert(harness.exists(prefix .. "/share/doc/mcrun/NOTICE"))
end

test("from a clone, with PREFIX and DESTDIR", function()
  run_portal(place .. "/stage/opt/x y")
end)

test("from a clone, by the action", function()
  run_portal(place .. "/runner/mcrun")
end)

test("from the .deb", function()
  support.output { "dpkg-deb", "--extract", deb, place .. "/deb" }
  run_portal(place .. "/deb/usr")
  assert_licences(place .. "/deb/usr")
  local depends = support.output { "dpkg-deb", "--field", deb, "Depends" }
  assert_contains(depends, "libuv1")
  assert_not_contains(depends, "-dev")
  support.output { "lintian", "--fail-on", "error,warning", deb }
end)

test("from the tarball, by the action, and then moved", function()
  local job = { workspace = place, temp = place .. "/unpacked" }
  local command, outputs = support.action_step(1, { package = tarball }, job)
  support.output(command)
  local prefix = place .. "/moved 门"
  assert(os.rename(files.folder_of(outputs().path), prefix))
  run_portal(prefix)
  assert_licences(prefix, "libuv", "json-c", "pcre2")
  assert_contains(support.output { "ldd", prefix .. "/bin/mcrun" }, "libuv.so.1 => " .. prefix)
end)
