package net.minecraft.core.registries;

import net.minecraft.resources.Identifier;
import net.minecraft.resources.ResourceKey;

public class Registries {
    public static final ResourceKey DIMENSION = key("dimension");
    public static final ResourceKey RECIPE = key("recipe");

    private static ResourceKey key(String name) {
        return new ResourceKey(Identifier.tryParse("root"), Identifier.tryParse(name));
    }
}
