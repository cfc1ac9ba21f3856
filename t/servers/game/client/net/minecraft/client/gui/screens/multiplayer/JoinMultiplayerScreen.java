package net.minecraft.client.gui.screens.multiplayer;

import net.minecraft.client.gui.screens.Screen;

public class JoinMultiplayerScreen extends Screen {
    public JoinMultiplayerScreen() {
        super("multiplayer.title", "Mehrspieler");
    }
}
