package net.minecraft.client.multiplayer.resolver;

public record ServerAddress(String host, int port) {}
