package net.minecraft.client.gui.components;

import net.minecraft.client.gui.components.events.GuiEventListener;
import net.minecraft.client.gui.layouts.LayoutElement;
import net.minecraft.network.chat.Component;

public abstract class AbstractWidget implements GuiEventListener, LayoutElement {
    public boolean active = true;
    public boolean visible = true;
    public boolean isHovered;
    protected Component message;
    private final int row;

    protected AbstractWidget(int row, Component message) {
        this.row = row;
        this.message = message;
    }

    @Override
    public int getX() {
        return 110;
    }

    @Override
    public int getY() {
        return 30 + 24 * row;
    }

    public Component getMessage() {
        return message;
    }

    public boolean isActive() {
        return active && visible;
    }

    public boolean isHovered() {
        return isHovered;
    }

    @Override
    public boolean isMouseOver(double x, double y) {
        return isActive() && x >= getX() && x < getX() + getWidth()
                && y >= getY() && y < getY() + getHeight();
    }
}
