-- A runtime manifest as an instance: what is refused before the start, and the start itself.
local digest = require "mcrun.core.digest"
local harness = require "../_harness"
local support = require "_support"
local tables = require "mcrun.core.tables"

local ACCOUNT_TOKEN = "an-account-token-of-some-length"

local function mod(role, id, version, bytes)
  return {
    role = role,
    path = id .. ".jar",
    sha256 = digest.of_text(bytes),
    mod_id = id,
    mod_version = version,
  }
end

---`change` may alter the manifest, the arguments and the files.
local function run(change, ...)
  local folder = harness.folder { ["fabric-loader-0.16.14.jar"] = require("../mods/_jars").zip {} }
  local classpath = ("%s:%s/fabric-loader-0.16.14.jar"):format(support.JAR, folder)
  local words =
    tables.joined(support.QUICK, { "-cp", classpath, support.MAIN, "--accessToken", ACCOUNT_TOKEN })
  tables.append(
    words,
    { "--gameDir", "old", "--quickPlayPath", "old", "--quickPlaySingleplayer", "old" }
  )
  local content = {
    ["aura.jar"] = support.jar_of("aura"),
    ["mcpmod.jar"] = support.BRIDGE,
    ["seed/level.dat"] = "level",
    ["s.json"] = support.scenario { support.OPEN, support.IS_OPEN },
  }
  local manifest = {
    schema_version = 1,
    java_exe = support.JAVA,
    launcher_args = "launcher.args",
    seed_save = "seed",
    fixture_id = "trial",
    world_name = "LabFixture",
    expected_gamemode = "creative",
    bridge_classification = "public_reviewed",
    mods = {
      mod("target", "aura", support.VERSION, content["aura.jar"]),
      mod("bridge", "mcpmod", "0.3.0", support.BRIDGE),
    },
  }
  change(manifest, words, content)
  for index, word in ipairs(words) do
    words[index] = json.encode(word) .. "\r\n"
  end
  content["launcher.args"] = table.concat(words)
  manifest.launcher_args_sha256 = manifest.launcher_args_sha256
    or digest.of_text(content["launcher.args"])
  content["runtime.json"] = manifest
  local env = { DISPLAY = ":unused", PRIVATE_SETTING = "1", TMPDIR = folder }
  return harness.run { files = content, env = env, "--instance=runtime.json", ... }, folder
end

test("it starts a copy with the pinned jars, and leaves nothing", function()
  local ran, temporary = run(function() end, "s.json")
  ran:gives(0)
  assert_contains(ran.results.jars, { role = "bridge", id = "mcpmod", note = "public_reviewed" })
  assert_eq(#ran.results.jars, 2)
  local log = ran:file("out/logs/client.log")
  assert_contains(log, "MC_MOD_LAB_TOKEN")
  assert_not_contains(log, "PRIVATE_SETTING")
  assert_not_contains(ran:file("out/timeline.jsonl"), ACCOUNT_TOKEN)
  local list = require("mcrun.core.files").list
  assert_eq(
    { list(temporary), list(ran.folder .. "/seed") },
    { { "fabric-loader-0.16.14.jar" }, { "level.dat" } }
  )
end)

local function with_fault(fault)
  return (run(function(_, words)
    table.insert(words, 1, "-Dfaults=" .. fault)
  end, "s.json"))
end

test("a bridge that is less than it claims is refused at once", function()
  with_fault("unpackaged"):gives(3, "not public_reviewed")
end)

harness.soak_test("a pass on a private bridge is only a diagnosis", function()
  run(function(manifest)
    manifest.bridge_classification = "private_diagnostic"
  end, "s.json"):gives(3, "only a diagnosis")
end)

harness.soak_test("an open bridge, another world, and a game that ends", function()
  with_fault("no-token"):gives(3, "as the stock one does")
  with_fault("other-world"):gives(3, "in the world 'Home'")
  with_fault("dies"):gives(1)
  run(function(_, words)
    table.insert(words, 1, "-XX:NoSuchOption")
  end, "s.json"):gives(3, "exited with code 1")
end)

test("what doctor finds without a start", function()
  run(function() end, "doctor"):gives(0, "nothing found")
  for message, change in pairs {
    ["aura.jar is"] = function(_, _, content)
      content["aura.jar"] = support.jar_of("other")
    end,
    ["is not the Fabric mod aura 9"] = function(manifest)
      manifest.mods[1].mod_version = "9"
    end,
    ["launcher.args is"] = function(manifest)
      manifest.launcher_args_sha256 = ("0"):rep(64)
    end,
    ["is no Java 21"] = function(manifest)
      manifest.java_exe = "aura.jar"
    end,
    ["two have the role target"] = function(manifest)
      manifest.mods[2].role = "target"
    end,
    ["no level.dat"] = function(_, _, content)
      content["seed/level.dat"] = nil
    end,
    ["uncertain outcome"] = function(_, _, content)
      content[".mc-mod-lab-uncertain"] = ""
    end,
    ["for a development run"] = function(_, words)
      words[1] = "-Dfabric.development=true"
    end,
    ["no absolute path of a packaged jar"] = function(_, words)
      words[#support.QUICK + 2] = "/mod/build/classes/a.jar"
    end,
    ["--quickPlaySingleplayer once"] = function(_, words)
      words[#words] = nil
    end,
  } do
    run(change, "doctor"):gives(3, message)
  end
end)
