package net.minecraft.client.renderer;

import com.mojang.blaze3d.platform.Window;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.Minecraft;
import net.minecraft.client.MouseHandler;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.gui.components.events.GuiEventListener;
import net.minecraft.client.gui.screens.Screen;

public class GameRenderer {
    public final List<Runnable> afterTheFrame = new ArrayList<>();

    public void render(Screen screen, MouseHandler mouse) {
        for (GuiEventListener child
                : screen == null ? List.<GuiEventListener>of() : screen.children()) {
            if (child instanceof AbstractWidget widget) {
                widget.isHovered = mouse.isOver(widget);
            }
        }
        afterTheFrame.forEach(Runnable::run);
        afterTheFrame.clear();
    }

    public BufferedImage mainRenderTarget() {
        Window window = Minecraft.getInstance().getWindow();
        return new BufferedImage(
                window.getScreenWidth(), window.getScreenHeight(), BufferedImage.TYPE_INT_RGB);
    }
}
