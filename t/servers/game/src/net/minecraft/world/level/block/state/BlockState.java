package net.minecraft.world.level.block.state;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.world.Container;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.LevelReader;
import net.minecraft.world.level.block.Block;

public record BlockState(Block getBlock, String properties) {
    public boolean isAir() {
        return getBlock.name.equals("air");
    }

    public boolean canBeReplaced() {
        return isAir() || getBlock.name.equals("short_grass");
    }

    public int getAnalogOutputSignal(Level level, BlockPos position, Direction side) {
        return level.getBlockEntity(position) instanceof Container chest
                && !chest.stacks().stream().allMatch(ItemStack::isEmpty) ? 1 : 0;
    }

    public ItemStack getCloneItemStack(LevelReader level, BlockPos position, boolean withData) {
        return ItemStack.of(getBlock.name, 1);
    }

    @Override
    public String toString() {
        return "Block{minecraft:" + getBlock.name + "}" + properties;
    }
}
