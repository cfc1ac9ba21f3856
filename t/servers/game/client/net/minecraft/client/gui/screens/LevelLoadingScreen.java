package net.minecraft.client.gui.screens;

public class LevelLoadingScreen extends Screen {
    public LevelLoadingScreen() {
        super("multiplayer.downloadingTerrain", "Lade");
    }
}
