package net.minecraft.client.gui.screens.inventory;

import net.minecraft.client.gui.screens.Screen;
import net.minecraft.world.inventory.AbstractContainerMenu;

public abstract class AbstractContainerScreen extends Screen {
    protected int leftPos = 72;
    protected int topPos = 37;

    protected AbstractContainerScreen() {
        super("container.chest", "Truhe");
    }

    public AbstractContainerMenu getMenu() {
        return minecraft.player.containerMenu;
    }

    @Override
    public void onClose() {
        minecraft.player.closeContainer();
    }
}
