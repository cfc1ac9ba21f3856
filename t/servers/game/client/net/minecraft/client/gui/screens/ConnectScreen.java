package net.minecraft.client.gui.screens;

import java.io.IOException;
import java.net.Socket;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ServerData;
import net.minecraft.client.multiplayer.resolver.ServerAddress;
import net.minecraft.world.level.GameType;

/** This client speaks no protocol. Where a server listens, it plays in a world of its own. */
public class ConnectScreen {
    public static void startConnecting(Screen parent, Minecraft minecraft, ServerAddress address,
            ServerData data, boolean isQuickPlay, Object transfer) {
        try {
            new Socket(address.host(), address.port()).close();
            minecraft.isOnServer = true;
            minecraft.createWorldOpenFlows().load(GameType.SURVIVAL);
        } catch (IOException e) {
            minecraft.setScreenAndShow(
                    new DisconnectedScreen("No way to " + address.host() + ":" + address.port()));
        }
    }
}
