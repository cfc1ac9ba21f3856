package com.mojang.blaze3d.platform;

public class Window {
    public static final long HANDLE = 4711;
    public static final int SCALE = 2;

    public long handle() {
        return HANDLE;
    }

    public int getScreenWidth() {
        return 640;
    }

    public int getScreenHeight() {
        return 480;
    }

    public int getGuiScaledWidth() {
        return getScreenWidth() / SCALE;
    }

    public int getGuiScaledHeight() {
        return getScreenHeight() / SCALE;
    }
}
