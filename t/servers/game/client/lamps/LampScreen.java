package lamps;

import java.util.List;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.gui.components.Button;
import net.minecraft.client.gui.components.EditBox;
import net.minecraft.client.gui.components.events.ContainerEventHandler;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.network.chat.Component;
import net.minecraft.network.chat.MutableComponent;
import net.minecraft.network.chat.Style;
import net.minecraft.network.chat.contents.TranslatableContents;

/** A mod's screen: a field, a hidden button, and an option inside a panel. */
public final class LampScreen extends Screen {
    private static final class Panel extends AbstractWidget implements ContainerEventHandler {
        private final Button option;

        Panel(Button option) {
            super(1, Component.literal(""));
            this.option = option;
        }

        @Override
        public List<Button> children() {
            return List.of(option);
        }
    }

    public LampScreen() {
        super("lamps.title", "Lampen");
        focused = new EditBox(0, Component.translatableWithFallback("lamps.name", "Name"));
        Button hidden = new Button(2, "lamps.secret", "Geheim", () -> {});
        hidden.visible = false;
        Object[] parts = {Component.translatableWithFallback("lamps.glow", "Leuchten"), 7};
        Component option = new MutableComponent(
                new TranslatableContents("options.generic_value", "Leuchten: 7", parts),
                Style.EMPTY, List.of());
        Runnable glow = () -> minecraft.gui.hud.getChat().addMessage(focused.getValue() + " glows");
        children.addAll(List.of(focused, new Panel(new Button(1, option, glow)), hidden));
    }
}
