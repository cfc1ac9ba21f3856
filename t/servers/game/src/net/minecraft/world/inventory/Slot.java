package net.minecraft.world.inventory;

import net.minecraft.world.Container;
import net.minecraft.world.item.ItemStack;

public record Slot(Container container, int getContainerSlot, int x, int y) {
    public Slot(Container container, int index) {
        this(container, index, 8 + index % 9 * 18, 18 + index / 9 * 18);
    }

    public boolean isActive() {
        return true;
    }

    public ItemStack getItem() {
        return container.getItem(getContainerSlot);
    }

    public void set(ItemStack stack) {
        container.setItem(getContainerSlot, stack);
    }
}
