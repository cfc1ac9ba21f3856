package net.minecraft.network;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import net.minecraft.network.protocol.PacketFlow;

public class Connection extends ChannelInboundHandlerAdapter {
    public Channel channel;
    public Runnable onDisconnect;

    public Connection(PacketFlow receiving) {}

    @Override
    public void channelActive(ChannelHandlerContext context) {
        channel = context.channel();
    }

    public boolean isConnected() {
        return channel != null && channel.isOpen();
    }

    public void handleDisconnection() {
        if (!channel.isOpen()) {
            onDisconnect.run();
        }
    }
}
