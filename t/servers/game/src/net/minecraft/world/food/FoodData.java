package net.minecraft.world.food;

public record FoodData(int getFoodLevel) {}
