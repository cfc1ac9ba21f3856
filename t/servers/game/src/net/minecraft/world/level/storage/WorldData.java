package net.minecraft.world.level.storage;

public interface WorldData {
    String getLevelName();
}
