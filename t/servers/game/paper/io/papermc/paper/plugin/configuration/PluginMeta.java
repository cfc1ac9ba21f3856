package io.papermc.paper.plugin.configuration;

public interface PluginMeta {
    String getName();

    String getVersion();
}
