package net.minecraft.nbt;

import com.mojang.serialization.DynamicOps;

public class NbtOps implements DynamicOps<CompoundTag> {
    public static final NbtOps INSTANCE = new NbtOps();
}
