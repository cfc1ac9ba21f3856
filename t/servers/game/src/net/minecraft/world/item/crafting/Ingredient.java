package net.minecraft.world.item.crafting;

import java.util.function.Predicate;
import net.minecraft.world.item.ItemStack;

public record Ingredient(String item) implements Predicate<ItemStack> {
    @Override
    public boolean test(ItemStack stack) {
        return stack.getItem().name.equals(item);
    }
}
