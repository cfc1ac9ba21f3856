package net.minecraft.network.protocol.game;

import net.minecraft.network.protocol.Packet;

public record ClientboundSetHeldSlotPacket(int slot) implements Packet {}
