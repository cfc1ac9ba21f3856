package net.minecraft.world.phys;

public record Vec3(double x, double y, double z) {}
