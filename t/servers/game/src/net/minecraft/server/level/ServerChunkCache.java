package net.minecraft.server.level;

public class ServerChunkCache {
    public void move(ServerPlayer player) {}
}
