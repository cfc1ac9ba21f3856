package net.minecraft.network.chat;

public record TextColor(int getValue) {}
