package net.minecraft.world.level.levelgen;

public record WorldOptions(long seed, boolean generateStructures, boolean generateBonusChest) {}
