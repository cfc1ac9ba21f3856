package org.bukkit;

import io.papermc.paper.plugin.configuration.PluginMeta;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.PluginManager;

public final class Bukkit {
    private record Meta(String getName, String getVersion) implements PluginMeta {}

    private record Loaded(PluginMeta getPluginMeta, boolean isEnabled) implements Plugin {}

    public static PluginManager getPluginManager() {
        return () -> new Plugin[] {
            new Loaded(new Meta("lamps", "1.2"), true), new Loaded(new Meta("broken", "1"), false)};
    }
}
