package org.bukkit.plugin;

public interface PluginManager {
    Plugin[] getPlugins();
}
