package net.minecraft.world.item;

public enum DyeColor { BLACK, RED }
