package net.minecraft.world.inventory;

import net.minecraft.world.SimpleContainer;
import net.minecraft.world.entity.player.Inventory;
import net.minecraft.world.item.ItemStack;

public class AnvilMenu extends AbstractContainerMenu {
    public AnvilMenu(Inventory inventory) {
        super(2, new SimpleContainer(3), inventory);
    }

    public boolean setItemName(String name) {
        ItemStack result = slots.get(0).getItem().copy();
        result.customName = name;
        slots.get(2).set(result);
        return true;
    }
}
