package net.minecraft.network.protocol;

public enum PacketFlow { SERVERBOUND, CLIENTBOUND }
