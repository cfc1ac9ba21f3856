package net.minecraft.network.protocol.game;

import net.minecraft.network.protocol.Packet;

public record ServerboundPunchPacket() implements Packet {
    public static final ServerboundPunchPacket INSTANCE = new ServerboundPunchPacket();
}
