package net.minecraft.client.gui.components;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.multiplayer.chat.GuiMessage;
import net.minecraft.network.chat.Component;
import org.apache.logging.log4j.LogManager;

public class ChatComponent {
    private final List<GuiMessage> allMessages = new ArrayList<>();

    public void addMessage(String text) {
        LogManager.getLogger().info("[CHAT] " + text);
        allMessages.addFirst(new GuiMessage(Component.literal(text)));
        if (allMessages.size() > 100) {
            allMessages.removeLast();
        }
    }
}
