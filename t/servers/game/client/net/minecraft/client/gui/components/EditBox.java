package net.minecraft.client.gui.components;

import com.mojang.blaze3d.platform.InputConstants;
import net.minecraft.client.input.CharacterEvent;
import net.minecraft.client.input.KeyEvent;
import net.minecraft.network.chat.Component;

public class EditBox extends AbstractWidget {
    private String value = "";
    private boolean isSelected;

    public EditBox(int row, Component message) {
        super(row, message);
    }

    public String getValue() {
        return value;
    }

    public void keyPressed(KeyEvent event) {
        isSelected = event.keycode() == 'a'
                && (event.modifiers() & InputConstants.MOD_CONTROL) != 0;
    }

    public void charTyped(CharacterEvent event) {
        value = (isSelected ? "" : value) + Character.toString(event.codepoint());
        isSelected = false;
    }
}
