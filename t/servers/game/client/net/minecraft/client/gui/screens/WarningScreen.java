package net.minecraft.client.gui.screens;

import net.minecraft.client.gui.components.Button;

/** Its first button is not the one that goes on. */
public final class WarningScreen extends Screen {
    public WarningScreen() {
        super("multiplayerWarning.header", "Achtung");
        children.add(new Button(0, "menu.quit", "Spiel beenden", minecraft::stop));
        children.add(new Button(1, "gui.proceed", "Fortfahren", this::onClose));
    }
}
