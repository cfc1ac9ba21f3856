package net.minecraft.server.network;

import net.minecraft.network.Connection;
import net.minecraft.network.protocol.Packet;

public class ServerCommonPacketListenerImpl {
    public Connection link;

    public void send(Packet packet) {
        link.channel.writeAndFlush(packet);
    }
}
