package net.minecraft.world.inventory;

public enum ContainerInput { PICKUP, QUICK_MOVE, SWAP, CLONE, THROW, QUICK_CRAFT, PICKUP_ALL }
