package net.minecraft.client.gui.layouts;

public interface LayoutElement {
    int getX();

    int getY();

    default int getWidth() {
        return 100;
    }

    default int getHeight() {
        return 20;
    }
}
