package net.minecraft.client.gui.screens;

public class TitleScreen extends Screen {
    public TitleScreen() {
        super("narrator.screen.title", "Titelbildschirm");
    }
}
