package net.minecraft.world.level;

public enum GameType {
    SURVIVAL, CREATIVE, ADVENTURE, SPECTATOR;

    public int getId() {
        return ordinal();
    }
}
