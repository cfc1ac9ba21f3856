package net.minecraft.network.chat;

public record Style(TextColor getColor) {
    public static final Style EMPTY = new Style(null);
    public static final Style RED = new Style(new TextColor(0xFF5555));
}
