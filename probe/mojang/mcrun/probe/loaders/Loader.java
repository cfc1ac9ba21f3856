package mcrun.probe.loaders;

import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mcrun.probe.Routes;
import mcrun.probe.names.Names;
import mcrun.probe.names.Ref;

/** What has loaded the game, and what it has loaded beside it. */
public record Loader(Names names, String name) {
    /** Each with the class that gives it away. Quilt also has Fabric's classes, and serves them. */
    private static final List<Map.Entry<String, String>> SIGNS = List.of(
            Map.entry("quilt", "QuiltLoader"),
            Map.entry("fabric", "FabricLoader"),
            Map.entry("neoforge", "NeoForgeMods"),
            Map.entry("forge", "ForgeMods"),
            Map.entry("folia", "RegionizedServer"),
            Map.entry("paper", "Bukkit"));

    public static Loader find(Names names) {
        return new Loader(names, SIGNS.stream()
                .filter(sign -> names.has(sign.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("vanilla"));
    }

    /** Adds /mods. */
    public void register(Routes routes, String side) {
        routes.add("/mods", _ -> {
            List<Map<String, Object>> mods = mods().toList();
            String ids = mods.stream()
                    .map(mod -> mod.get("id").toString())
                    .collect(Collectors.joining(","));
            String source = name.equals("vanilla") ? "none" : "loader";
            return object("side", side, "loader", name, "source", source,
                    "count", mods.size(), "mods", mods, "ids", ids);
        });
        if (!name.equals("vanilla")) {
            names.withdrawUnless(name, routes, "/mods");
        }
    }

    private Stream<Map<String, Object>> mods() {
        return switch (name) {
            case "fabric", "quilt" -> fabricMods();
            case "neoforge" -> forgeMods(names.type("NeoForgeMods").call("get"));
            case "forge" -> forgeMods(names.type("ForgeMods"));
            case "paper", "folia" -> plugins();
            default -> Stream.empty();
        };
    }

    private Stream<Map<String, Object>> fabricMods() {
        return names.type("FabricLoader").call("getInstance").call("getAllMods").list().stream()
                .map(container -> container.call("getMetadata"))
                .map(mod -> mod(mod.call("getId"),
                        mod.call("getVersion").call("getFriendlyString"), mod.call("getName")));
    }

    private static Stream<Map<String, Object>> forgeMods(Ref list) {
        return list.call("getMods").list().stream().map(mod ->
                mod(mod.call("getModId"), mod.call("getVersion"), mod.call("getDisplayName")));
    }

    /** A plugin that failed as it started is still listed by Paper, but does nothing. */
    private Stream<Map<String, Object>> plugins() {
        return names.type("Bukkit").call("getPluginManager").call("getPlugins").list().stream()
                .filter(plugin -> plugin.call("isEnabled").bool())
                .map(plugin -> plugin.call("getPluginMeta"))
                .map(meta -> mod(
                        meta.call("getName"), meta.call("getVersion"), meta.call("getName")));
    }

    private static Map<String, Object> mod(Ref id, Ref version, Ref name) {
        return object("id", id.string(), "version", version.string(), "name", name.string());
    }
}
