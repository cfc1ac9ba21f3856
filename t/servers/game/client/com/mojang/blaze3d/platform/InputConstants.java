package com.mojang.blaze3d.platform;

import java.util.Map;

/** With the numbers of SDL, as in 26.3. */
public class InputConstants {
    public static final int KEY_ESCAPE = 41;
    public static final int MOUSE_BUTTON_LEFT = 1;
    public static final int MOD_SHIFT = 0x3;
    public static final int MOD_CONTROL = 0xC0;
    public static final int MOD_ALT = 0x300;

    private static final Map<String, Integer> CODES = Map.of(
            "key.keyboard.unknown", 0, "key.keyboard.a", 4, "key.keyboard.k", 14,
            "key.keyboard.t", 23, "key.keyboard.w", 26, "key.keyboard.escape", KEY_ESCAPE,
            "key.mouse.left", MOUSE_BUTTON_LEFT, "key.mouse.middle", 2, "key.mouse.right", 3);

    public record Key(int getValue) {}

    public static Key getKey(String name) {
        if (!CODES.containsKey(name)) {
            throw new IllegalArgumentException("Unknown key name: " + name);
        }
        return new Key(CODES.get(name));
    }
}
