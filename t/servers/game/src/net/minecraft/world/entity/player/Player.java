package net.minecraft.world.entity.player;

import com.mojang.authlib.GameProfile;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.InteractionResult;
import net.minecraft.world.SimpleContainer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.LivingEntity;
import net.minecraft.world.food.FoodData;
import net.minecraft.world.inventory.AbstractContainerMenu;
import net.minecraft.world.inventory.MerchantMenu;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class Player extends LivingEntity {
    private final Inventory inventory = new Inventory();
    private final Abilities abilities = new Abilities();
    private final GameProfile profile;

    public final AbstractContainerMenu inventoryMenu =
            new AbstractContainerMenu(0, new SimpleContainer(9), inventory);
    public AbstractContainerMenu containerMenu = inventoryMenu;

    public Player(Level level, GameProfile profile) {
        super("player", level);
        this.profile = profile;
    }

    @Override
    public String getScoreboardName() {
        return profile.name();
    }

    @Override
    public ItemStack getItemInHand(InteractionHand hand) {
        return hand == InteractionHand.MAIN_HAND
                ? inventory.getItem(inventory.getSelectedSlot())
                : ItemStack.EMPTY;
    }

    public Inventory getInventory() {
        return inventory;
    }

    public Abilities getAbilities() {
        return abilities;
    }

    public FoodData getFoodData() {
        return new FoodData(20);
    }

    public void attack(Entity target) {
        ((LivingEntity) target).health--;
    }

    public InteractionResult interactOn(Entity target, InteractionHand hand, Vec3 location) {
        if (!target.getType().equals("entity.minecraft.villager")) {
            return new InteractionResult.Pass();
        }
        containerMenu = new MerchantMenu(inventory);
        return new InteractionResult.Success();
    }
}
