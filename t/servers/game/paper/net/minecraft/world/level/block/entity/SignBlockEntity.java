package net.minecraft.world.level.block.entity;

import java.util.HashMap;
import java.util.Map;
import net.minecraft.nbt.CompoundTag;

public class SignBlockEntity extends BlockEntity {
    private final Map<SignTextSlot, SignText> texts = new HashMap<>();

    public SignBlockEntity(CompoundTag data) {
        texts.put(SignTextSlot.FRONT, SignText.of(data.find("messages:\\['\"(\\w+)").orElse("")));
    }

    public SignText getText(SignTextSlot slot) {
        return texts.getOrDefault(slot, SignText.of(""));
    }

    public void setText(SignText text, SignTextSlot slot) {
        texts.put(slot, text);
    }

    public boolean isWaxed() {
        return false;
    }
}
