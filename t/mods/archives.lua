-- Zip files and digests.
local archive = require "mcrun.core.archive"
local digest = require "mcrun.core.digest"
local harness = require "../_harness"
local jars = require "_jars"
local text = require "mcrun.core.text"

local ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
local MILLION_A = "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"

test("digests are those of the standards", function()
  local folder = harness.folder { small = "abc", large = ("a"):rep(1000000) }
  assert_eq(digest.of_text("abc"), ABC)
  assert_eq(text.to_hex(digest.md5("abc")), "900150983cd24fb0d6963f7d28e17f72")
  local paths = { folder .. "/large", folder .. "/none", folder, folder .. "/small" }
  assert_eq(digest.of_files(paths), { MILLION_A, false, false, ABC })
end)

test("an archive gives its names and entries, from a file or from memory", function()
  local bytes = jars.zip { ["a/门.txt"] = "one\0two", empty = "" }
  for _, source in ipairs { jars.save(bytes), { bytes = bytes } } do
    assert_eq(archive.names(source), { "a/门.txt", "empty" })
    assert_eq(archive.read(source, "a/门.txt"), "one\0two")
    assert_eq(archive.read(source, "empty"), "")
    assert_eq({ archive.read(source, "EMPTY") }, {})
  end
end)

test("an entry that the JDK has deflated is unpacked", function()
  local manifest =
    archive.read(harness.ROOT .. "/build/t/mcdev-standin.jar", "META-INF/MANIFEST.MF")
  assert_match(manifest, "^Manifest-Version: 1.0\r\n")
end)

test("what is no whole archive is refused by cause", function()
  local bytes = jars.zip { a = "content" }
  local function problem(source)
    return select(2, archive.read(source, "a"))
  end
  assert_contains(problem(harness.folder()), "no such file")
  assert_contains(problem(jars.save("<html>404</html>")), "not a zip file")
  assert_contains(problem(jars.save(bytes:sub(1, -10))), "cut short")
  assert_contains(problem { bytes = bytes:gsub("content", "contemt") }, "damaged")
  assert_contains(problem { bytes = jars.zip({ a = "content" }, 8) }, "damaged")
  assert_contains(problem { bytes = jars.zip({ a = "content" }, 1 << 30) }, "more than 256 MB")
end)

test("a damaged archive never gives other bytes than were put in", function()
  math.randomseed(harness.SEED)
  local whole = jars.zip { a = "first entry", b = "second entry" }
  for _ = 1, harness.ROUNDS do
    local at = math.random(#whole)
    local rest = math.random(5) > 1 and whole:sub(at + 1) or ""
    local damaged = whole:sub(1, at - 1) .. string.char(math.random(0, 255)) .. rest
    assert_eq(archive.read({ bytes = damaged }, "b") or "second entry", "second entry", at)
  end
end)

test("mcrun can end while files are being hashed", function()
  harness
    .lua([[
    local file = assert(io.open("large", "wb"))
    assert(file:seek("set", 200e6) and file:write("end") and file:close())
    require("mcrun.core.task").spawn(require("mcrun.core.digest").of_files, { "large", "large" })
    sleep(0.05)
  ]])
    :gives(0)
end)
