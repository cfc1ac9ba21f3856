package net.minecraft.network.protocol.game;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.network.protocol.Packet;

public record ServerboundPlayerActionPacket(
        Action action, BlockPos position, Direction direction, int sequence) implements Packet {
    public enum Action { START_DESTROY_BLOCK, ABORT_DESTROY_BLOCK, STOP_DESTROY_BLOCK }
}
