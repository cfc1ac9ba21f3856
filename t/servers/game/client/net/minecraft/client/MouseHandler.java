package net.minecraft.client;

import com.mojang.blaze3d.platform.Window;
import net.minecraft.client.gui.components.events.GuiEventListener;
import net.minecraft.client.input.MouseButtonInfo;

public class MouseHandler {
    private double xpos;
    private double ypos;

    public boolean isOver(GuiEventListener widget) {
        return widget.isMouseOver(xpos / Window.SCALE, ypos / Window.SCALE);
    }

    private void onButton(long handle, MouseButtonInfo button, int action) {
        KeyMapping.set("key.mouse", button.button(), action == 1);
    }
}
