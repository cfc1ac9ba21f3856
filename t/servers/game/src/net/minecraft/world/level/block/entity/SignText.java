package net.minecraft.world.level.block.entity;

import java.util.Arrays;
import net.minecraft.network.chat.Component;
import net.minecraft.world.item.DyeColor;

public record SignText(Component[] messages, Component[] filteredMessages, DyeColor getColor,
        boolean hasGlowingText) {
    static SignText of(String first) {
        Component[] lines = new Component[4];
        Arrays.fill(lines, Component.literal(""));
        lines[0] = Component.literal(first);
        return new SignText(lines, lines, DyeColor.BLACK, false);
    }

    public Component[] getMessages(boolean filtered) {
        return filtered ? filteredMessages : messages;
    }
}
