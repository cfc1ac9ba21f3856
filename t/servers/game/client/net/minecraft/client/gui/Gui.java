package net.minecraft.client.gui;

import net.minecraft.client.gui.screens.Screen;

public class Gui {
    public final Hud hud = new Hud();
    private volatile Screen screen;

    public Screen screen() {
        return screen;
    }

    public Object overlay() {
        return null;
    }

    public void setScreen(Screen next) {
        if (screen != null) {
            screen.removed();
        }
        screen = next;
    }
}
