-- Paths, files and locks as Windows has them.
local digest = require "mcrun.core.digest"
local files = require "mcrun.core.files"
local harness = require "../../_harness"
local java = require "mcrun.game.java"
local java_args = require "mcrun.game.java_args"
local lock = require "mcrun.host.lock"

test("a path may have a drive, a share and backslashes", function()
  for path, folder in pairs {
    ["C:\\a\\b.lua"] = "C:/a",
    ["C:/a"] = "C:/",
    ["C:/"] = "C:/",
    ["\\\\host\\share\\a"] = "//host/share/",
    ["//host/share/"] = "//host/share/",
    ["a\\b"] = "a",
    ["a"] = ".",
  } do
    assert_eq(files.folder_of(path), folder, path)
  end
  assert_eq(files.name_of("a\\b.lua"), "b.lua")
  assert_eq(files.join("C:\\", "a\\b"), "C:/a/b")
  assert_eq(files.join("C:/a", "D:\\b"), "D:/b")
  assert_eq(files.join("C:/a", "\\\\host\\share"), "//host/share")
  assert_match(files.real_path("."), [[^[A-Z]:/[^\\]*$]])
  assert_match(files.expand("~\\a"), [[^[A-Z]:/[^\\]+/a$]])
end)

test("a scenario runs from a path in any script, with its helper and its parameters", function()
  local run = harness.run {
    "测试 é\\门.lua",
    "--set=word=值😀",
    env = { WORD = "变量" },
    files = {
      ["测试 é/门.lua"] = 'assert_eq(require "_词" .. params.word .. os.getenv "WORD", "词值😀变量")',
      ["测试 é/_词.lua"] = 'return "词"',
    },
  }
  run:gives(0, "门")
  assert(not run.stdout:find("\r"))
end)

test("files keep their bytes, and can be replaced and removed while they are open", function()
  local folder = harness.folder { ["old"] = "old" }
  local file <close> = assert(io.open(folder .. "/门", "w"))
  assert(file:write("a\nb\r\n\26c"):flush())
  assert(os.rename(folder .. "/门", folder .. "/old"))
  assert(io.open(folder .. "/old", "a"):write("d"):close())
  assert_eq(io.open(folder .. "/old"):read("a"), "a\nb\r\n\26cd")
  assert(os.remove(folder .. "/old"))
  assert_contains(select(2, io.open(folder .. "/none")), "No such file")
  assert_contains(select(2, io.open(folder)), "Is a directory")
end)

test("a copy needs no privilege, and removing it spares the original", function()
  local original, copy = harness.folder { ["mods/a.jar"] = "a" }, harness.folder()
  assert_eq(files.copy_tree { from = original, to = copy, link = { ".jar" } }, nil)
  assert(files.link(original .. "/mods", copy .. "/linked"))
  assert_eq(
    { files.read(copy .. "/mods/a.jar"), files.read(copy .. "/linked/a.jar") },
    { "a", "a" }
  )
  assert_eq(files.remove_tree(copy), nil)
  assert_eq({ files.kind(copy) or false, files.read(original .. "/mods/a.jar") }, { false, "a" })
end)

test("a folder is removed once the program that stood in it has gone", function()
  local folder = harness.folder { ["inner/file"] = "" }
  local child = spawn { harness.PUPPET, "plain", cwd = folder .. "/inner", ready = "id" }
  assert_contains(files.remove_tree(folder), "busy")
  child:stop()
  assert_eq({ files.remove_tree(folder) or false, files.kind(folder) or false }, { false, false })
end)

test("a folder has one holder, however it is spelt", function()
  local folder = harness.folder()
  local held = assert(lock.take(folder))
  assert_eq(select(3, lock.take(folder:upper():gsub("/", "\\"))), "EAGAIN")
  assert(lock.take(harness.folder())):close()
  held:close()
  assert(lock.take(folder)):close()
  assert_eq(select(3, lock.take(folder .. "/none")), "ENOENT")
end)

test("a world that a game has open is seen to be", function()
  local path = harness.folder { ["session.lock"] = "☃" } .. "/session.lock"
  assert(not files.is_locked(path))
  local game = spawn { harness.PUPPET, "hold", path, ready = "id" }
  assert(files.is_locked(path))
  game:stop()
  assert(not files.is_locked(path))
end)

test("Java is found in JAVA_HOME, in PATH and among an IDE's", function()
  local folder = harness.folder {
    [".jdks/new/release"] = 'JAVA_VERSION="99.0.1"',
    [".jdks/new/bin/java.exe"] = "",
    ["s.lua"] = 'print(require("mcrun.game.java").find(99)) assert(true)',
  }
  local home, native = folder .. "/.jdks/new", folder:gsub("/", "\\")
  for _, env in ipairs {
    { JAVA_HOME = native .. "\\.jdks\\new\\" },
    { Path = "C:\\none;" .. native .. "\\.jdks\\new\\bin" },
    { USERPROFILE = native },
  } do
    harness.run({ "s.lua", folder = folder, env = env }):gives(0, home .. "/bin/java.exe")
  end
  assert_eq(java.version_of(home .. "/bin/java"), 99)
end)

test("a server's arguments are those of Windows", function()
  assert_eq(
    java_args.for_copy({ "@user_jvm_args.txt", "@forge/unix_args.txt" }, "C:/game"),
    { "@user_jvm_args.txt", "@forge/win_args.txt" }
  )
  assert_eq(java_args.paths { "-cp", "C:\\a.jar;lib\\*" }, { "C:/a.jar", "lib" })
end)

test("the cache is among the user's local data", function()
  local contents = { ["s.lua"] = 'print(require("mcrun.core.files").cache_folder()) assert(true)' }
  local env = { MCRUN_CACHE = false, LOCALAPPDATA = "D:\\data" }
  harness.run({ "s.lua", files = contents, env = env }):gives(0, "D:/data/mcrun\n")
end)

test("hashes are those of FIPS 180 and RFC 1321", function()
  assert_eq(
    digest.of_text("abc"),
    "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
  )
  local md5 = require("mcrun.host.digest").md5("abc")
  assert_eq(("%02x"):rep(16):format(md5:byte(1, -1)), "900150983cd24fb0d6963f7d28e17f72")
end)
