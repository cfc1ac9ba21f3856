package net.minecraft.world.level.levelgen.presets;

import net.minecraft.core.HolderLookup;

public class WorldPresets {
    public static String createNormalWorldDimensions(HolderLookup.Provider registries) {
        return "normal";
    }

    public static String createTestWorldDimensions(HolderLookup.Provider registries) {
        return "flat";
    }

    /** Its name before 26.2. */
    public static String createFlatWorldDimensions(HolderLookup.Provider registries) {
        return "flat";
    }
}
