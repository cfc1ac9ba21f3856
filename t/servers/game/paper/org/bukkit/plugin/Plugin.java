package org.bukkit.plugin;

import io.papermc.paper.plugin.configuration.PluginMeta;

public interface Plugin {
    boolean isEnabled();

    PluginMeta getPluginMeta();
}
