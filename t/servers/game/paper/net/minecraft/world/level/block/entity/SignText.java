package net.minecraft.world.level.block.entity;

import java.util.List;
import net.minecraft.network.chat.Component;
import net.minecraft.world.item.DyeColor;

public record SignText(List<Component> messages, List<Component> filteredMessages,
        DyeColor getColor, boolean hasGlowingText) {
    static SignText of(String first) {
        Component empty = Component.literal("");
        List<Component> lines = List.of(Component.literal(first), empty, empty, empty);
        return new SignText(lines, lines, DyeColor.BLACK, false);
    }

    public List<Component> getMessages(boolean filtered) {
        return filtered ? filteredMessages : messages;
    }
}
