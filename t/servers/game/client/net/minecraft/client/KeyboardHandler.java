package net.minecraft.client;

import com.mojang.blaze3d.platform.Window;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.input.CharacterEvent;
import net.minecraft.client.input.KeyEvent;

public class KeyboardHandler {
    private void keyPress(long handle, int action, KeyEvent event) {
        Screen screen = Minecraft.getInstance().gui.screen();
        if (handle != Window.HANDLE) {
            return;
        } else if (screen == null || action == 0) {
            KeyMapping.set("key.keyboard", event.key(), action == 1);
        } else {
            screen.keyPressed(event);
        }
    }

    private void charTyped(long handle, CharacterEvent event) {
        if (handle == Window.HANDLE) {
            Minecraft.getInstance().gui.screen().charTyped(event);
        }
    }
}
