package net.minecraft.client.gui.screens;

import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.network.DisconnectionDetails;
import net.minecraft.network.chat.Component;

public class DisconnectedScreen extends Screen {
    private final DisconnectionDetails details;

    public DisconnectedScreen(String reason) {
        super("disconnect.lost", "Verbindung unterbrochen");
        details = new DisconnectionDetails(Component.literal(reason));
        children.add(new AbstractWidget(0, details.reason()) {});
    }
}
