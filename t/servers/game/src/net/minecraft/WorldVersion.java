package net.minecraft;

public interface WorldVersion {
    String name();

    int protocolVersion();
}
