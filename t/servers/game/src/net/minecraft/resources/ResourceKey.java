package net.minecraft.resources;

public record ResourceKey(Identifier registry, Identifier identifier) {
    public static ResourceKey create(ResourceKey registry, Identifier identifier) {
        return new ResourceKey(registry.identifier, identifier);
    }
}
