package net.minecraft.client.input;

public record KeyEvent(int key, int keycode, int modifiers) {}
