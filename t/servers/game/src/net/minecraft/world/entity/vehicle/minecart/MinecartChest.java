package net.minecraft.world.entity.vehicle.minecart;

import java.util.List;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.Container;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;

public class MinecartChest extends Entity implements Container {
    private final List<ItemStack> stacks;

    public MinecartChest(Level level, CompoundTag data) {
        super("chest_minecart", level);
        stacks = Container.slots(27, data);
    }

    @Override
    public List<ItemStack> stacks() {
        return stacks;
    }
}
