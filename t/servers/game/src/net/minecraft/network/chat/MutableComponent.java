package net.minecraft.network.chat;

import java.util.List;

public record MutableComponent(
        ComponentContents getContents, Style getStyle, List<Component> getSiblings)
        implements Component {}
