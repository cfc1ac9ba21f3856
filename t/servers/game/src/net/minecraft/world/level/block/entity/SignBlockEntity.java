package net.minecraft.world.level.block.entity;

import java.util.HashMap;
import java.util.Map;
import net.minecraft.nbt.CompoundTag;

public class SignBlockEntity extends BlockEntity {
    private final Map<Boolean, SignText> texts = new HashMap<>();

    public SignBlockEntity(CompoundTag data) {
        texts.put(true, SignText.of(data.find("messages:\\['\"(\\w+)").orElse("")));
    }

    public SignText getText(boolean isFront) {
        return texts.getOrDefault(isFront, SignText.of(""));
    }

    public boolean setText(SignText text, boolean isFront) {
        texts.put(isFront, text);
        return true;
    }

    public boolean isWaxed() {
        return false;
    }
}
