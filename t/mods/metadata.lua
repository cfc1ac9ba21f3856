-- What a jar says it is, and which side it then goes to.
local harness = require "../_harness"
local jars = require "_jars"
local mods = require "mcrun.game.mods"
local yaml = require "mcrun.host.yaml"

local MODS_TOML, NEOFORGE_TOML = "META-INF/mods.toml", "META-INF/neoforge.mods.toml"

local function read(entries, loader)
  return mods.read(jars.save(jars.zip(entries)), loader)
end

local function refusal(bytes, loaders, side, name)
  local path = jars.save(bytes, name)
  local failure = jars.refusal(mods.assign, { { path = path, side = side } }, loaders)
  assert_eq(failure.kind, "usage")
  assert_contains(failure.message, path)
  return failure.message
end

local function needs(id, more)
  return ('[[dependencies.gems]]\nmodId="%s"\n%s\n'):format(id, more or "mandatory=true")
end

test("fabric.mod.json, with the jars inside it", function()
  local deepest = jars.fabric("deepest")
  local inner = jars.zip {
    ["fabric.mod.json"] = { id = "inner", provides = { "old" }, jars = { { file = "d.jar" } } },
    ["d.jar"] = deepest,
  }
  local mod = read {
    ["fabric.mod.json"] = '\u{FEFF}{"id": "gems", "version": "1.2+mc", "environment": "client",\r\n'
      .. '"description": "two\nlines \xA9", "provides": ["jewels"], "depends": {"fabric-api": "*"},'
      .. '"jars": [{"file": "META-INF/jars/inner.jar"}]}',
    ["META-INF/jars/inner.jar"] = inner,
    ["META-INF/jars/unlisted.jar"] = jars.fabric("unlisted"),
    ["org/gems/Main.class"] = "",
    ["org/gems/mixin/Hook.class"] = "",
  }
  assert_contains(mod, { id = "gems", version = "1.2+mc", side = "client" })
  assert_eq(mod.loaders, { "fabric", "quilt" })
  assert_eq(mod.provides, { "deepest", "inner", "jewels", "old" })
  assert_eq(mod.dependencies, { "fabric-api" })
  assert_eq(mod.packages, { "org.gems", "org.gems.mixin" })
end)

test("quilt.mod.json", function()
  local depends = { "org.quiltmc:qsl", { id = "maybe", optional = true }, { id = "lib" } }
  local mod = read {
    ["quilt.mod.json"] = {
      quilt_loader = { id = "gems", version = "2", depends = depends, provides = { { id = "p" } } },
      minecraft = { environment = "dedicated_server" },
    },
  }
  assert_contains(mod, { id = "gems", version = "2", side = "server", provides = { "p" } })
  assert_eq({ mod.loaders, mod.dependencies }, { { "quilt" }, { "qsl", "lib" } })
end)

test("mods.toml, with its version in a folded manifest", function()
  local mod = read {
    [MODS_TOML] = 'clientSideOnly=true\n[[mods]] #mandatory\nmodId="gems"\n'
      .. 'version="${file.jarVersion}"\n[[mods]]\nmodId="gems_api"\n'
      .. needs("forge")
      .. needs("jei", "mandatory=false"),
    ["META-INF/MANIFEST.MF"] = "Implementation-Version: 3.1\r\n .4\r\n\r\nImplementation-Version: 9\r\n",
    ["META-INF/jarjar/metadata.json"] = { jars = { { path = "lib.jar" } } },
    ["lib.jar"] = jars.zip { [MODS_TOML] = jars.mods_toml("lib") },
  }
  assert_contains(mod, { version = "3.1.4", side = "client", provides = { "lib" } })
  assert_eq({ mod.ids, mod.dependencies }, { { "gems", "gems_api" }, { "forge" } })
end)

test("neoforge.mods.toml, and both forms of mcmod.info", function()
  local more = needs("a", 'type="required"') .. needs("b", 'type="incompatible"') .. needs("c", "")
  local mod = read { [NEOFORGE_TOML] = jars.mods_toml("gems", more) }
  assert_eq({ mod.loaders, mod.dependencies }, { { "neoforge" }, { "a", "c" } })
  assert_eq(read({ ["mcmod.info"] = { { modid = "old" } } }).ids, { "old" })
  assert_eq(read({ ["mcmod.info"] = { modList = { { modid = "older" } } } }).ids, { "older" })
end)

test("plugin.yml and paper-plugin.yml", function()
  local bukkit = "name: My Shop\r\nversion: 1.10\r\ndepend: [Vault]\r\nsoftdepend: [Map]\r\n"
  local mod = read { ["plugin.yml"] = bukkit }
  assert_contains(mod, { id = "My_Shop", version = "1.10", side = "server" })
  assert_eq({ mod.loaders, mod.dependencies }, { { "paper" }, { "Vault" } })
  local paper = "name: Shop\nfolia-supported: true\ndependencies:\n  server:\n"
    .. "    Map: { required: false }\n    Perms: { load: BEFORE }\n"
  mod = read({ ["plugin.yml"] = bukkit, ["paper-plugin.yml"] = paper }, "paper")
  assert_eq(
    { mod.id, mod.loaders, mod.dependencies },
    { "Shop", { "folia", "paper" }, { "Perms" } }
  )
end)

test("YAML's aliases are shared, and its depth is limited", function()
  local document = yaml.parse("a: &x [1, 2]\nb: *x")
  assert(rawequal(document.a, document.b))
  assert_contains(select(2, yaml.parse("a: *x")), "line 1: an alias has no anchor")
  assert_contains(select(2, yaml.parse(("["):rep(500))), "more than 100 deep")
  assert_contains(select(2, yaml.parse("")), "no document")
end)

test("a jar for several loaders is read as each sees it", function()
  local entries = {
    ["fabric.mod.json"] = { id = "gem-stones" },
    [NEOFORGE_TOML] = jars.mods_toml("gem_stones"),
    ["plugin.yml"] = "name: [broken",
  }
  assert_eq(read(entries, "quilt").id, "gem-stones")
  assert_eq(read(entries, "neoforge").id, "gem_stones")
  assert_contains(refusal(jars.zip(entries), { server = "paper" }), "plugin.yml is not valid: line")
end)

test("a jar goes to every side that can load it", function()
  local both = jars.save(jars.fabric("both"), "both.jar")
  local screen = jars.save(jars.fabric("screen", "1", { environment = "client" }), "screen.jar")
  local requests = { { path = both }, { path = screen }, { path = both, side = "client" } }
  local assigned = mods.assign(requests, { server = "fabric", client = "quilt" })
  assert_eq({ #assigned.server, assigned.server[1].id }, { 1, "both" })
  assert_eq({ #assigned.client, assigned.client[2].id }, { 2, "screen" })
  assert_eq(#mods.assign(requests, { server = "paper", client = "fabric" }).server, 0)
end)

test("a jar for the wrong loader or side is refused by name", function()
  local fabric, screen = jars.fabric("gems"), jars.fabric("gems", "1", { environment = "client" })
  assert_contains(refusal(fabric, { server = "forge" }), "fabric or quilt, and the server is forge")
  assert_contains(refusal(fabric, { server = "minestom" }), "Minestom, which has no mod loader")
  assert_contains(refusal(fabric, { server = "vanilla" }), "vanilla, which loads no mods")
  assert_contains(refusal(fabric, { server = "fabric" }, "client"), "the bot loads no mods")
  assert_contains(refusal(screen, { server = "fabric" }), "for the client only")
  assert_contains(
    refusal(screen, { server = "fabric", client = "fabric" }, "server"),
    "client only"
  )
  assert_contains(refusal(jars.plugin("Shop"), { server = "folia" }), "folia-supported")
end)

test("NeoForge takes mods.toml only in the versions that read it", function()
  local for_forge = jars.zip { [MODS_TOML] = jars.mods_toml("gems", needs("forge")) }
  local for_neoforge = jars.zip { [MODS_TOML] = jars.mods_toml("gems", needs("neoforge")) }
  local function on(version)
    return { server = "neoforge", gameVersion = version }
  end
  assert_eq(#mods.assign({ { path = jars.save(for_forge) } }, on "1.20.1").server, 1)
  assert_eq(#mods.assign({ { path = jars.save(for_neoforge) } }, on "1.20.4").server, 1)
  assert_contains(refusal(for_forge, on "1.20.4"), "until 1.20.1")
  assert_contains(refusal(for_neoforge, on "26.1"), "until 1.20.4")
  assert_contains(refusal(for_neoforge, { server = "forge" }), "it is for neoforge")
end)

test("what is not the jar to run is refused by name", function()
  local on_fabric, metadata = { server = "fabric" }, { id = "gems", version = "1" }
  local sources = jars.zip { ["fabric.mod.json"] = metadata, ["a/Gems.java"] = "" }
  local named = { ["META-INF/MANIFEST.MF"] = "Fabric-Mapping-Namespace: named\r\n" }
  named["fabric.mod.json"] = metadata
  assert_contains(refusal(sources, on_fabric), "sources and no classes")
  assert_contains(refusal(jars.zip(named), on_fabric), "dev jar")
  assert_contains(refusal(jars.fabric("gems"), on_fabric, nil, "gems-1.0.0-dev.jar"), "dev jar")
  assert_eq(mods.read(jars.save(jars.fabric("gems", "1-dev"), "gems-1-dev.jar")).version, "1-dev")
  assert_contains(refusal(jars.zip { ["index.html"] = "" }, on_fabric), "no mod or plugin")
  assert_contains(refusal(jars.fabric("gems"):sub(1, 60), on_fabric), "cut short")
  assert_contains(refusal(jars.fabric("gems"), on_fabric, nil, "gems.zip"), "end in .jar")
end)

test("two builds of one mod are refused", function()
  local old, new = jars.save(jars.fabric("gems"), "a.jar"), jars.save(jars.fabric("gems"), "b.jar")
  local failure = jars.refusal(
    mods.assign,
    { { path = old }, { path = new } },
    { server = "fabric" }
  )
  assert_contains(failure.message, "are both 'gems'")
end)

test("metadata of any shape gives a mod or a refusal", function()
  math.randomseed(harness.SEED)
  local KEYS = { "id", "version", "depends", "provides", "jars", "file", "quilt_loader", "name" }
  local function anything(depth)
    local kind, value = math.random(depth > 2 and 3 or 6), {}
    for index = 1, kind > 3 and math.random(6) or 0 do
      value[kind == 4 and index or KEYS[math.random(#KEYS)]] = anything(depth + 1)
    end
    return ({ "word", 7, json.null })[kind] or value
  end
  local jar = require "mcrun.game.mods.jar"
  local entries = { "fabric.mod.json", "quilt.mod.json", "mcmod.info", "paper-plugin.yml" }
  local path = jars.save("")
  for _ = 1, harness.ROUNDS do
    local zip = jars.zip { [entries[math.random(#entries)]] = json.encode(anything(0)) }
    require("mcrun.core.files").write(path, zip)
    local mod, problem = jar.read(path)
    assert_eq(type(mod and mod.id or problem), "string")
  end
end)

test("doctor's findings about a folder", function()
  local function depending_on(id, on)
    return jars.fabric(id, "1", { depends = { minecraft = "*", [on] = "*" } })
  end
  local folder = harness.folder {
    ["mods/a.jar"] = depending_on("a", "alias"),
    ["mods/b.jar"] = jars.fabric("b", "1", { provides = { "alias" } }),
    ["mods/b2.jar"] = jars.fabric("b"),
    ["mods/c.jar"] = depending_on("c", "absent"),
    ["mods/d.jar"] = jars.plugin("D"),
    ["mods/e.jar"] = "cut",
    ["mods/f.jar.disabled"] = "",
  }
  local findings = mods.problems(folder, "fabric", "server")
  assert_eq(#findings, 4)
  for index, expected in ipairs { "are both 'b'", "it is for paper", "cut short", "needs 'absent'" } do
    assert_contains(findings[index].problem, expected)
  end
  local added = mods.read(jars.save(jars.fabric("absent")), "fabric")
  assert_eq(#mods.problems(folder, "fabric", "server", { added }), 3)
  assert_eq(#mods.installed(folder, "fabric"), 5)
end)
