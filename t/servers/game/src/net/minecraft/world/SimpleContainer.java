package net.minecraft.world;

import java.util.List;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.item.ItemStack;

public record SimpleContainer(List<ItemStack> stacks) implements Container {
    public SimpleContainer(int size) {
        this(Container.slots(size, new CompoundTag("")));
    }
}
