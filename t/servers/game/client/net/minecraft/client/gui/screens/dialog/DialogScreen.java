package net.minecraft.client.gui.screens.dialog;

import net.minecraft.client.gui.components.Button;
import net.minecraft.client.gui.screens.Screen;

public final class DialogScreen extends Screen {
    public DialogScreen(String title) {
        super("dialog", title);
        children.add(new Button(0, "gui.done", "Done", this::onClose));
    }
}
