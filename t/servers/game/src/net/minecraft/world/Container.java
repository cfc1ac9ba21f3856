package net.minecraft.world;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.item.ItemStack;

public interface Container {
    List<ItemStack> stacks();

    static List<ItemStack> slots(int size, CompoundTag data) {
        List<ItemStack> stacks = new ArrayList<>();
        for (int slot = 0; slot < size; slot++) {
            stacks.add(data.find("(\\{Slot:" + slot + "b?,.*?})")
                    .map(text -> ItemStack.of(new CompoundTag(text)))
                    .orElse(ItemStack.EMPTY));
        }
        return stacks;
    }

    default int getContainerSize() {
        return stacks().size();
    }

    default ItemStack getItem(int slot) {
        return stacks().get(slot);
    }

    default void setItem(int slot, ItemStack stack) {
        stacks().set(slot, stack);
    }

    default void clearContent() {
        stacks().replaceAll(_ -> ItemStack.EMPTY);
    }
}
