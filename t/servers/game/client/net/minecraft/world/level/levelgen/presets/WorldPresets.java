package net.minecraft.world.level.levelgen.presets;

import net.minecraft.core.HolderLookup;

public class WorldPresets {
    public static String createNormalWorldDimensions(HolderLookup.Provider registries) {
        return "normal";
    }

    public static String createTestWorldDimensions(HolderLookup.Provider registries) {
        return "flat";
    }
}
