package net.minecraft.world.inventory;

import net.minecraft.world.Container;
import net.minecraft.world.item.ItemStack;

public record Slot(Container container, int getContainerSlot) {
    public ItemStack getItem() {
        return container.getItem(getContainerSlot);
    }

    public void set(ItemStack stack) {
        container.setItem(getContainerSlot, stack);
    }
}
