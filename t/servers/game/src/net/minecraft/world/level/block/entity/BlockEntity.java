package net.minecraft.world.level.block.entity;

import net.minecraft.core.HolderLookup;
import net.minecraft.nbt.CompoundTag;

public class BlockEntity {
    public CompoundTag data;

    public CompoundTag saveWithoutMetadata(HolderLookup.Provider registries) {
        return data;
    }

    public void setChanged() {}
}
