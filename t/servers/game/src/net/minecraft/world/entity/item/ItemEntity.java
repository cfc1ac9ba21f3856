package net.minecraft.world.entity.item;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;

public class ItemEntity extends Entity {
    private final ItemStack stack;

    public ItemEntity(Level level, ItemStack stack) {
        super("item", level);
        this.stack = stack;
    }

    public ItemStack getItem() {
        return stack;
    }
}
