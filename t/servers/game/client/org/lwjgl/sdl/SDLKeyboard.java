package org.lwjgl.sdl;

public class SDLKeyboard {
    public static int SDL_GetKeyFromScancode(int scancode, short modifiers, boolean isEvent) {
        return scancode >= 4 && scancode <= 29 ? 'a' + scancode - 4 : 0;
    }
}
