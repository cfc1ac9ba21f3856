package net.minecraft.world.level.block.entity;

public enum SignTextSlot { FRONT, BACK }
