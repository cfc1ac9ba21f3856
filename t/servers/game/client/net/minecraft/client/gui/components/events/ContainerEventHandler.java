package net.minecraft.client.gui.components.events;

import java.util.List;
import net.minecraft.client.input.MouseButtonEvent;

public interface ContainerEventHandler extends GuiEventListener {
    List<? extends GuiEventListener> children();

    @Override
    default boolean mouseClicked(MouseButtonEvent event, boolean isDouble) {
        return children().stream().filter(child -> child.isMouseOver(event.x(), event.y()))
                .findFirst()
                .map(child -> child.mouseClicked(event, isDouble))
                .orElse(false);
    }
}
