package net.minecraft.client.multiplayer.chat;

import net.minecraft.network.chat.Component;

public record GuiMessage(Component content) {}
