package net.minecraft.world.item;

public interface ItemInstance {}
