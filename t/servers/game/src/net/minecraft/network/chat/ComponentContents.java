package net.minecraft.network.chat;

public interface ComponentContents {
    String text();
}
