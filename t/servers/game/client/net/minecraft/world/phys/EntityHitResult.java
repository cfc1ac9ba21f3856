package net.minecraft.world.phys;

import net.minecraft.world.entity.Entity;

public record EntityHitResult(Entity entity) {}
