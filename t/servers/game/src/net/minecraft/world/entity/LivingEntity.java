package net.minecraft.world.entity;

import net.minecraft.world.InteractionHand;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;

public class LivingEntity extends Entity {
    public float health = 20;
    public boolean usingItem;

    public LivingEntity(String type, Level level) {
        super(type, level);
    }

    public float getHealth() {
        return health;
    }

    public float getMaxHealth() {
        return 20;
    }

    public boolean isDeadOrDying() {
        return health <= 0;
    }

    public boolean isSleeping() {
        return false;
    }

    public boolean isUsingItem() {
        return usingItem;
    }

    public ItemStack getItemInHand(InteractionHand hand) {
        return ItemStack.EMPTY;
    }
}
