package net.minecraft.client.gui.screens;

import net.minecraft.client.gui.components.EditBox;
import net.minecraft.network.chat.Component;

public class ChatScreen extends Screen {
    public ChatScreen() {
        super("chat_screen.title", "Chat");
        focused = new EditBox(0, Component.translatableWithFallback("chat.editBox", "Chat"));
        children.add(focused);
    }
}
