package net.minecraft.client.multiplayer;

import java.util.function.Consumer;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.inventory.AbstractSignEditScreen;
import net.minecraft.client.player.LocalPlayer;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.InteractionResult;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.inventory.ContainerInput;
import net.minecraft.world.inventory.Slot;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.block.entity.SignBlockEntity;
import net.minecraft.world.phys.BlockHitResult;
import net.minecraft.world.phys.EntityHitResult;

public class MultiPlayerGameMode {
    private static final int TICKS_TO_BREAK = 4;

    GameType mode = GameType.SURVIVAL;
    private final Minecraft minecraft = Minecraft.getInstance();
    private final ClientPacketListener connection;
    private boolean isDestroying;
    private int destroyProgress;

    public MultiPlayerGameMode(ClientPacketListener connection) {
        this.connection = connection;
    }

    public GameType getPlayerMode() {
        return mode;
    }

    public boolean isDestroying() {
        return isDestroying;
    }

    public boolean startDestroyBlock(BlockPos position, Direction face) {
        isDestroying = true;
        destroyProgress = mode == GameType.CREATIVE ? TICKS_TO_BREAK : 0;
        return continueDestroyBlock(position, face);
    }

    /** An anvil is too hard, and the server guards command blocks. */
    public boolean continueDestroyBlock(BlockPos position, Direction face) {
        String block = minecraft.level.getBlockState(position).getBlock().name;
        if (++destroyProgress >= TICKS_TO_BREAK && !block.equals("anvil")) {
            isDestroying = false;
            predicted(player -> {
                if (!block.equals("command_block")) {
                    player.gameMode.destroyBlock(position);
                }
            });
            minecraft.level.predictAir(position);
        }
        return true;
    }

    public void stopDestroyBlock() {
        destroyProgress = isDestroying ? 0 : destroyProgress;
        isDestroying = false;
    }

    public InteractionResult useItemOn(LocalPlayer user, InteractionHand hand, BlockHitResult hit) {
        predicted(player -> {
            if (player.level().getBlockEntity(hit.position()) instanceof SignBlockEntity) {
                connection.toClient(
                        game -> game.setScreenAndShow(new AbstractSignEditScreen(hit.position())));
            } else {
                player.gameMode.useItemOn(
                        player, player.level(), player.getItemInHand(hand), hand, hit);
            }
        });
        return new InteractionResult.Success();
    }

    public InteractionResult useItem(Player user, InteractionHand hand) {
        predicted(player ->
                player.gameMode.useItem(player, player.level(), player.getItemInHand(hand), hand));
        user.usingItem = user.getItemInHand(hand).getItem().name.equals("apple");
        return user.usingItem ? new InteractionResult.Success() : new InteractionResult.Pass();
    }

    public void releaseUsingItem(Player user) {
        user.usingItem = false;
    }

    public InteractionResult interact(
            Player user, Entity target, EntityHitResult hit, InteractionHand hand) {
        connection.toServer(player -> player.interactOn(target, hand, target.position()));
        return new InteractionResult.Pass();
    }

    public void attack(Player user, Entity target) {
        connection.toServer(player -> player.attack(target));
    }

    public void spectate(Entity target) {
        connection.toServer(_ -> connection.toClient(game -> game.cameraEntity = target));
    }

    public void handlePickItemFromBlock(BlockPos position, boolean withData) {
        connection.toServer(player -> hold(player, player.level().getBlockState(position)
                .getCloneItemStack(player.level(), position, withData)));
    }

    public void handlePickItemFromEntity(Entity target, boolean withData) {
        connection.toServer(player -> hold(player, ItemStack.of("emerald", 1)));
    }

    public void handleContainerInput(
            int id, int slot, int button, ContainerInput input, Player user) {
        if (id == 0) {
            user.containerMenu.clicked(slot, button, input, user);
        }
        connection.toServer(player -> player.containerMenu.clicked(slot, button, input, player));
    }

    public void handleInventoryButtonClick(int id, int button) {
        connection.toServer(player -> player.containerMenu.clickMenuButton(player, button));
    }

    public void handleCreativeModeItemAdd(ItemStack stack, int slot) {
        connection.toServer(player -> {
            Slot target = player.inventoryMenu.slots.get(slot);
            // This server forbids them.
            if (stack.getItem().name.equals("diamond")) {
                ItemStack kept = target.getItem().copy();
                connection.toClient(game -> game.player.inventoryMenu.slots.get(slot).set(kept));
            } else {
                target.set(stack.copy());
            }
        });
    }

    public void dropItem(LocalPlayer user, boolean all) {
        connection.toServer(player -> player.drop(all));
    }

    private void ensureHasSentCarriedItem() {
        int slot = minecraft.player.getInventory().getSelectedSlot();
        connection.toServer(player -> player.getInventory().setSelectedSlot(slot));
    }

    private static void hold(Player player, ItemStack stack) {
        player.getInventory().setItem(player.getInventory().getSelectedSlot(), stack);
    }

    private void predicted(Consumer<ServerPlayer> deed) {
        try (var predictions = minecraft.level.blockStatePredictionHandler.startPredicting()) {
            connection.numbered(predictions.currentSequence(), deed);
        }
    }
}
