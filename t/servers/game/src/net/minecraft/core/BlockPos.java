package net.minecraft.core;

import net.minecraft.world.phys.Vec3;

public record BlockPos(int x, int y, int z) {
    public static BlockPos containing(Vec3 point) {
        return new BlockPos((int) Math.floor(point.x()), (int) Math.floor(point.y()),
                (int) Math.floor(point.z()));
    }

    public BlockPos relative(Direction side) {
        return new BlockPos(x + side.x, y + side.y, z + side.z);
    }
}
