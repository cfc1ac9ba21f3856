package net.minecraft.client;

import com.mojang.blaze3d.platform.InputConstants;

public class KeyMapping {
    private final String name;
    private final String key;
    private boolean isDown;
    private int clickCount;

    KeyMapping(String name, String key) {
        this.name = name;
        this.key = key;
    }

    static void set(String kind, int code, boolean down) {
        for (KeyMapping mapping : Minecraft.getInstance().options.keyMappings) {
            if (mapping.key.startsWith(kind)
                    && InputConstants.getKey(mapping.key).getValue() == code) {
                mapping.isDown = down;
                mapping.clickCount += down ? 1 : 0;
            }
        }
    }

    public String getName() {
        return name;
    }

    public String saveString() {
        return key;
    }

    public boolean isDown() {
        return isDown;
    }

    public void setDown(boolean down) {
        isDown = down;
    }

    public boolean consumeClick() {
        boolean wasClicked = clickCount > 0;
        clickCount = Math.max(0, clickCount - 1);
        return wasClicked;
    }
}
