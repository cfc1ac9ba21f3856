-- Version files in the shapes that Mojang, Fabric and NeoForge publish, with few libraries.
local versions = {}

local function only_on(name)
  return { { action = "allow", os = { name = name } } }
end

local function with_feature(feature, ...)
  return { rules = { { action = "allow", features = { [feature] = true } } }, value = { ... } }
end

local function artifact(path)
  return { path = path, sha1 = ("0"):rep(40), size = 1, url = "https://example.invalid/" .. path }
end

local function library(name, path, rules)
  return { name = name, downloads = { artifact = artifact(path) }, rules = rules }
end

local function words(line, ...)
  local list = {}
  for word in line:gmatch("%S+") do
    list[#list + 1] = word
  end
  return table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

local LWJGL = "org/lwjgl/lwjgl/3.4.1/lwjgl-3.4.1"

versions["26.2"] = {
  id = "26.2",
  type = "release",
  mainClass = "net.minecraft.client.main.Main",
  assets = "32",
  assetIndex = { id = "32", sha1 = ("0"):rep(40), size = 1, totalSize = 1 },
  javaVersion = { component = "java-runtime-epsilon", majorVersion = 25 },
  complianceLevel = 1,
  minimumLauncherVersion = 21,
  logging = {
    client = {
      argument = "-Dlog4j.configurationFile=${path}",
      file = { id = "client-1.21.2.xml" },
      type = "log4j2-xml",
    },
  },
  arguments = {
    game = words(
      [[--username ${auth_player_name} --version ${version_name} --gameDir ${game_directory}
        --assetsDir ${assets_root} --assetIndex ${assets_index_name} --uuid ${auth_uuid}
        --accessToken ${auth_access_token} --clientId ${clientid} --xuid ${auth_xuid}
        --versionType ${version_type}]],
      { rules = { { action = "allow", features = { is_demo_user = true } } }, value = "--demo" },
      with_feature("has_custom_resolution", "--width", "${resolution_width}"),
      with_feature("is_quick_play_multiplayer", "--quickPlayMultiplayer", "${quickPlayMultiplayer}")
    ),
    jvm = {
      { rules = only_on("osx"), value = { "-XstartOnFirstThread" } },
      { rules = only_on("windows"), value = "-XX:HeapDumpPath=MojangTricksIntelDrivers.heapdump" },
      { rules = { { action = "allow", os = { arch = "x86" } } }, value = "-Xss1M" },
      table.unpack(
        words [[-Djava.library.path=${natives_directory} -Djna.tmpdir=${natives_directory}
        -Dorg.lwjgl.system.SharedLibraryExtractPath=${natives_directory}
        -Dminecraft.launcher.brand=${launcher_name} -Dminecraft.launcher.version=${launcher_version}
        -cp ${classpath}]]
      ),
    },
  },
  libraries = {
    library("ca.weblite:java-objc-bridge:1.1", "ca/weblite/bridge-1.1.jar", only_on("osx")),
    library("com.google.guava:guava:33.5.0-jre", "com/google/guava/guava/33.5.0-jre/guava.jar"),
    library("org.lwjgl:lwjgl:3.4.1", LWJGL .. ".jar"),
    library("org.lwjgl:lwjgl:3.4.1:natives-linux", LWJGL .. "-natives-linux.jar", only_on("linux")),
    library("org.lwjgl:lwjgl:3.4.1:natives-macos", LWJGL .. "-natives-macos.jar", only_on("osx")),
    library("org.lwjgl:lwjgl:3.4.1:natives-windows", LWJGL .. "-windows.jar", only_on("windows")),
    library("org.ow2.asm:asm:9.6", "org/ow2/asm/asm/9.6/asm-9.6.jar"),
  },
}

versions["fabric-loader-0.19.3-26.2"] = {
  id = "fabric-loader-0.19.3-26.2",
  inheritsFrom = "26.2",
  type = "release",
  mainClass = "net.fabricmc.loader.impl.launch.knot.KnotClient",
  arguments = { game = json.array(), jvm = { "-DFabricMcEmu= net.minecraft.client.main.Main " } },
  libraries = {
    { name = "org.ow2.asm:asm:9.9", url = "https://example.invalid/", size = 1 },
    { name = "net.fabricmc:sponge-mixin:0.17.0+mixin.0.8.7", url = "https://example.invalid/" },
    { name = "net.fabricmc:fabric-loader:0.19.3", url = "https://example.invalid/" },
  },
}

versions["neoforge-26.2.0.7"] = {
  id = "neoforge-26.2.0.7",
  inheritsFrom = "26.2",
  type = "release",
  mainClass = "cpw.mods.bootstraplauncher.BootstrapLauncher",
  arguments = {
    game = words "--fml.neoForgeVersion 26.2.0.7 --fml.mcVersion 26.2 --launchTarget forgeclient",
    jvm = words [[-DignoreList=client-extra,${version_name}.jar -DlibraryDirectory=${library_directory}
      -p ${library_directory}/cpw/a.jar${classpath_separator}${library_directory}/cpw/b.jar
      --add-modules ALL-MODULE-PATH --add-opens java.base/java.util.jar=cpw.mods.securejarhandler]],
  },
  libraries = {
    library("net.neoforged.fancymodloader:loader:11.0.5@jar", "net/neoforged/loader-11.0.5.jar"),
    library("net.neoforged:mergetool:2.0.3:api@jar", "net/neoforged/mergetool-2.0.3-api.jar"),
    library("net.minecraftforge:srgutils:0.4.15@jar", "net/minecraftforge/srgutils-0.4.15.jar"),
    library("org.ow2.asm:asm:9.8@jar", "org/ow2/asm/asm/9.8/asm-9.8.jar"),
    library("com.google.guava:guava:33.5.0-jre@jar", "com/google/guava/guava/33.5.0-jre/guava.jar"),
  },
}

local OLD_ARGUMENTS = "--username ${auth_player_name} --version ${version_name} --gameDir "
  .. "${game_directory} --assetsDir ${assets_root} --assetIndex ${assets_index_name} --uuid "
  .. "${auth_uuid} --accessToken ${auth_access_token} --userProperties ${user_properties} "
  .. "--userType ${user_type}"

versions["1.8.9"] = {
  id = "1.8.9",
  type = "release",
  mainClass = "net.minecraft.client.main.Main",
  assets = "1.8",
  assetIndex = { id = "1.8" },
  minecraftArguments = OLD_ARGUMENTS,
  libraries = {
    library("org.lwjgl.lwjgl:lwjgl:2.9.4", "org/lwjgl/lwjgl-2.9.4.jar", {
      { action = "allow" },
      { action = "disallow", os = { name = "osx" } },
    }),
    library("org.lwjgl.lwjgl:lwjgl:2.9.2", "org/lwjgl/lwjgl-2.9.2.jar", only_on("osx")),
    {
      name = "org.lwjgl.lwjgl:lwjgl-platform:2.9.4",
      natives = { linux = "natives-linux", osx = "natives-osx", windows = "natives-windows" },
      extract = { exclude = { "META-INF/" } },
      downloads = { classifiers = { ["natives-linux"] = artifact("org/lwjgl/linux.jar") } },
    },
    { name = "tv.twitch:twitch-platform:6.5", natives = { windows = "natives-windows-${arch}" } },
  },
}

versions["1.8.9-forge"] = {
  id = "1.8.9-forge",
  inheritsFrom = "1.8.9",
  jar = "1.8.9",
  type = "release",
  mainClass = "net.minecraft.launchwrapper.Launch",
  minecraftArguments = OLD_ARGUMENTS .. " --tweakClass net.minecraftforge.fml.FMLTweaker",
  libraries = {
    { name = "net.minecraftforge:forge:1.8.9-11.15.1.2318", url = "https://example.invalid/" },
    { name = "net.minecraft:launchwrapper:1.12", serverreq = true },
  },
}

return versions
