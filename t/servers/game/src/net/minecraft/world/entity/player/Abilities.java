package net.minecraft.world.entity.player;

import org.quiltmc.loader.api.QuiltLoader;

public class Abilities {
    public boolean flying;
    public boolean invulnerable;

    /** What a mod's mixin may add: its type is absent under every loader but one. */
    public QuiltLoader absent;
}
