package net.minecraft.client.gui.screens;

import net.minecraft.network.chat.Component;

public class DeathScreen extends Screen {
    private final Component causeOfDeath;

    public DeathScreen(Component causeOfDeath) {
        super("deathScreen.title", "Du bist gestorben!");
        this.causeOfDeath = causeOfDeath;
    }
}
