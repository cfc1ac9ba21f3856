package net.minecraft.client.gui;

import net.minecraft.client.gui.components.ChatComponent;
import net.minecraft.network.chat.Component;

public class Hud {
    private final ChatComponent chat = new ChatComponent();
    private Component overlayMessageString;
    private int overlayMessageTime;

    public ChatComponent getChat() {
        return chat;
    }

    public void setOverlayMessage(Component message) {
        overlayMessageString = message;
        overlayMessageTime = 60;
    }
}
