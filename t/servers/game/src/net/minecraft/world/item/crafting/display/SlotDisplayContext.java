package net.minecraft.world.item.crafting.display;

import net.minecraft.util.context.ContextMap;
import net.minecraft.world.level.Level;

public class SlotDisplayContext {
    public static ContextMap fromLevel(Level level) {
        return new ContextMap();
    }
}
