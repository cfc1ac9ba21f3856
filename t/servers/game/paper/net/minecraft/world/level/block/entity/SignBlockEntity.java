package net.minecraft.world.level.block.entity;

import java.util.HashMap;
import java.util.Map;

public class SignBlockEntity extends BlockEntity {
    private final Map<SignTextSlot, SignText> texts = new HashMap<>();

    public SignText getText(SignTextSlot slot) {
        return texts.getOrDefault(slot, SignText.blank());
    }

    public void setText(SignText text, SignTextSlot slot) {
        texts.put(slot, text);
    }

    public boolean isWaxed() {
        return false;
    }
}
