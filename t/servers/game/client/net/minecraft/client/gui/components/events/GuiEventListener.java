package net.minecraft.client.gui.components.events;

import net.minecraft.client.input.MouseButtonEvent;

public interface GuiEventListener {
    default boolean isMouseOver(double x, double y) {
        return false;
    }

    default boolean mouseClicked(MouseButtonEvent event, boolean isDouble) {
        return false;
    }

    default boolean mouseReleased(MouseButtonEvent event) {
        return false;
    }

    default void mouseMoved(double x, double y) {}
}
