package net.minecraft.world.level.block.entity;

import java.util.HashMap;
import java.util.Map;

public class SignBlockEntity extends BlockEntity {
    private final Map<Boolean, SignText> texts = new HashMap<>();

    public SignText getText(boolean isFront) {
        return texts.getOrDefault(isFront, SignText.blank());
    }

    public boolean setText(SignText text, boolean isFront) {
        texts.put(isFront, text);
        return true;
    }

    public boolean isWaxed() {
        return false;
    }
}
