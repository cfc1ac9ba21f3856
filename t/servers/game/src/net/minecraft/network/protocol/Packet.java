package net.minecraft.network.protocol;

public interface Packet {}
