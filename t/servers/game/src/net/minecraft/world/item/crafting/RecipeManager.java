package net.minecraft.world.item.crafting;

import java.util.List;
import java.util.Optional;
import net.minecraft.core.registries.Registries;
import net.minecraft.resources.Identifier;
import net.minecraft.resources.ResourceKey;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.crafting.display.RecipeDisplay;

public class RecipeManager {
    private record Shaped(List<RecipeDisplay> display, PlacementInfo placementInfo)
            implements Recipe {}

    public Optional<RecipeHolder> byKey(ResourceKey key) {
        Ingredient plank = new Ingredient("oak_planks");
        RecipeDisplay shown = () -> _ -> ItemStack.of("stick", 4);
        Recipe sticks = new Shaped(List.of(shown), new PlacementInfo(List.of(plank, plank)));
        return Optional.of(new RecipeHolder(key, sticks)).filter(_ ->
                key.equals(ResourceKey.create(Registries.RECIPE, Identifier.tryParse("stick"))));
    }
}
