package net.minecraft.world.level.block.entity;

import java.util.List;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.Container;
import net.minecraft.world.item.ItemStack;

public class ChestBlockEntity extends BlockEntity implements Container {
    private final List<ItemStack> stacks;

    public ChestBlockEntity(CompoundTag data) {
        stacks = Container.slots(27, data);
    }

    @Override
    public List<ItemStack> stacks() {
        return stacks;
    }
}
