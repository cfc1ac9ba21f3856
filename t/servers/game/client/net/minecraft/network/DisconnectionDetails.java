package net.minecraft.network;

import net.minecraft.network.chat.Component;

public record DisconnectionDetails(Component reason) {}
