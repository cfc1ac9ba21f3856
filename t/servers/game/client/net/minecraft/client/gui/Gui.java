package net.minecraft.client.gui;

import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.components.ChatComponent;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.network.chat.Component;

public class Gui {
    public final Hud hud = new Hud();
    private volatile Screen screen;

    /** Before 26.2 the Hud was a part of this class. */
    private Component overlayMessageString;
    private int overlayMessageTime;

    public ChatComponent getChat() {
        return hud.getChat();
    }

    public void setOverlayMessage(Component message) {
        hud.setOverlayMessage(message);
        overlayMessageString = message;
        overlayMessageTime = 60;
    }

    public Screen screen() {
        return screen;
    }

    public Object overlay() {
        return null;
    }

    public void setScreen(Screen next) {
        if (screen != null) {
            screen.removed();
        }
        screen = next;
        Minecraft.getInstance().screen = next;
    }
}
