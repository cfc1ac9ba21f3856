package net.minecraft.network.chat.contents;

import net.minecraft.network.chat.ComponentContents;

public record TranslatableContents(String getKey, String text, Object... getArgs)
        implements ComponentContents {}
