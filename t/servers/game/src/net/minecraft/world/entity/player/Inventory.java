package net.minecraft.world.entity.player;

import java.util.List;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.Container;
import net.minecraft.world.item.ItemStack;

public class Inventory implements Container {
    private final List<ItemStack> stacks = Container.slots(36, new CompoundTag(""));
    private int selected;

    @Override
    public List<ItemStack> stacks() {
        return stacks;
    }

    public List<ItemStack> getNonEquipmentItems() {
        return stacks;
    }

    public int getSelectedSlot() {
        return selected;
    }

    public void setSelectedSlot(int slot) {
        selected = slot;
    }

    public boolean add(ItemStack stack) {
        for (int slot = 0; slot < stacks.size(); slot++) {
            if (stacks.get(slot).isEmpty()) {
                stacks.set(slot, stack.split(stack.getCount()));
                return true;
            }
        }
        return false;
    }
}
