package net.minecraft.server.level;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;

public class ServerLevel extends Level {
    public ServerLevel(String name) {
        super(name);
    }

    public Iterable<Entity> getAllEntities() {
        return entities;
    }

    public ServerChunkCache getChunkSource() {
        return new ServerChunkCache();
    }
}
