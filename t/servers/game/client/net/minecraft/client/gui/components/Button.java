package net.minecraft.client.gui.components;

import com.mojang.blaze3d.platform.InputConstants;
import net.minecraft.client.input.MouseButtonEvent;
import net.minecraft.network.chat.Component;

public class Button extends AbstractWidget {
    private final Runnable onPress;

    public Button(int row, String key, String text, Runnable onPress) {
        this(row, Component.translatableWithFallback(key, text), onPress);
    }

    public Button(int row, Component message, Runnable onPress) {
        super(row, message);
        this.onPress = onPress;
    }

    @Override
    public boolean mouseClicked(MouseButtonEvent event, boolean isDouble) {
        boolean isLeft = event.buttonInfo().button() == InputConstants.MOUSE_BUTTON_LEFT;
        if (isLeft) {
            onPress.run();
        }
        return isLeft;
    }
}
