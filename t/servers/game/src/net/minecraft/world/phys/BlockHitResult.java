package net.minecraft.world.phys;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;

public record BlockHitResult(Vec3 point, Direction direction, BlockPos position, boolean inside) {}
