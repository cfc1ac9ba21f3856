package net.minecraft.client.input;

public record MouseButtonInfo(int button, int modifiers) {}
