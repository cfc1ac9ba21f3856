package net.minecraft.client.multiplayer;

public record ServerData(String name, String ip, Type type) {
    public enum Type { LAN, REALM, OTHER }
}
