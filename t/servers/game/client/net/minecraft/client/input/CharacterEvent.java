package net.minecraft.client.input;

public record CharacterEvent(int codepoint) {}
