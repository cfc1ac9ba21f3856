package net.minecraft.world.item.crafting.display;

public interface RecipeDisplay {
    SlotDisplay result();
}
