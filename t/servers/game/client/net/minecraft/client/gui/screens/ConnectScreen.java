package net.minecraft.client.gui.screens;

import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ServerData;
import net.minecraft.client.multiplayer.resolver.ServerAddress;

/** This client speaks no protocol, so every server is out of reach. */
public class ConnectScreen {
    public static void startConnecting(Screen parent, Minecraft minecraft, ServerAddress address,
            ServerData data, boolean isQuickPlay, Object transfer) {
        minecraft.setScreenAndShow(
                new DisconnectedScreen("No way to " + address.host() + ":" + address.port()));
    }
}
