package net.minecraft.world.level;

public record WorldDataConfiguration() {
    public static final WorldDataConfiguration DEFAULT = new WorldDataConfiguration();
}
