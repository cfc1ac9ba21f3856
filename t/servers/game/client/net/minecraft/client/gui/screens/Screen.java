package net.minecraft.client.gui.screens;

import com.mojang.blaze3d.platform.InputConstants;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.components.EditBox;
import net.minecraft.client.gui.components.events.ContainerEventHandler;
import net.minecraft.client.gui.components.events.GuiEventListener;
import net.minecraft.client.input.CharacterEvent;
import net.minecraft.client.input.KeyEvent;
import net.minecraft.network.chat.Component;

public class Screen implements ContainerEventHandler {
    protected final Minecraft minecraft = Minecraft.getInstance();
    protected final List<GuiEventListener> children = new ArrayList<>();
    protected EditBox focused;
    private final Component title;

    public Screen(String key, String title) {
        this.title = Component.translatableWithFallback(key, title);
    }

    @Override
    public List<GuiEventListener> children() {
        return children;
    }

    public Component getTitle() {
        return title;
    }

    public boolean isPauseScreen() {
        return false;
    }

    public void keyPressed(KeyEvent event) {
        if (event.key() == InputConstants.KEY_ESCAPE) {
            onClose();
        } else if (focused != null) {
            focused.keyPressed(event);
        }
    }

    public void charTyped(CharacterEvent event) {
        if (focused != null) {
            focused.charTyped(event);
        }
    }

    public void onClose() {
        minecraft.setScreenAndShow(minecraft.level == null ? new TitleScreen() : null);
    }

    public void removed() {}
}
