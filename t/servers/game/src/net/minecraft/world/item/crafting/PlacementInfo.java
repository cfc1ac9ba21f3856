package net.minecraft.world.item.crafting;

import java.util.List;

public record PlacementInfo(List<Ingredient> ingredients) {}
