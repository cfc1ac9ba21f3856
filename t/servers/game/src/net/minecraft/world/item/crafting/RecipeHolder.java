package net.minecraft.world.item.crafting;

import net.minecraft.resources.ResourceKey;

public record RecipeHolder(ResourceKey id, Recipe value) {}
