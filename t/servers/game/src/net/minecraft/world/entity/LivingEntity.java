package net.minecraft.world.entity;

import net.minecraft.world.InteractionHand;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import org.quiltmc.loader.api.QuiltLoader;

public class LivingEntity extends Entity {
    public float health = 20;
    public boolean usingItem;
    public boolean sleeping;

    public LivingEntity(String type, Level level) {
        super(type, level);
    }

    /** What a mod's mixin may add: its type is absent under every loader but one. */
    public void greet(QuiltLoader absent) {}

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
        return sleeping;
    }

    public boolean isUsingItem() {
        return usingItem;
    }

    public ItemStack getItemInHand(InteractionHand hand) {
        return ItemStack.EMPTY;
    }
}
