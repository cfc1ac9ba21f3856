package net.minecraft.core;

public record BlockPos(int x, int y, int z) {
    public BlockPos relative(Direction side) {
        return new BlockPos(x + side.x, y + side.y, z + side.z);
    }
}
