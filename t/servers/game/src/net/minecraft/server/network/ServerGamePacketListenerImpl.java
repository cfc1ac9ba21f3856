package net.minecraft.server.network;

import net.minecraft.network.Connection;
import net.minecraft.server.level.ServerPlayer;

public class ServerGamePacketListenerImpl extends ServerCommonPacketListenerImpl {
    public ServerPlayer player;

    public ServerGamePacketListenerImpl(Connection connection, ServerPlayer player) {
        this.link = connection;
        this.player = player;
    }
}
