package net.minecraft.world.item.crafting;

import java.util.List;
import net.minecraft.world.item.crafting.display.RecipeDisplay;

public interface Recipe {
    List<RecipeDisplay> display();

    PlacementInfo placementInfo();
}
