package net.minecraft.server.level;

import com.mojang.authlib.GameProfile;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.network.ServerGamePacketListenerImpl;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.phys.Vec3;

public class ServerPlayer extends Player {
    public final ServerPlayerGameMode gameMode = new ServerPlayerGameMode();
    public ServerGamePacketListenerImpl connection;

    private final MinecraftServer server;

    @SuppressWarnings("this-escape")
    public ServerPlayer(MinecraftServer server, ServerLevel level, GameProfile profile,
            ClientInformation information) {
        super(level, profile);
        this.server = server;
        gameMode.player = this;
    }

    @Override
    public ServerLevel level() {
        return (ServerLevel) super.level();
    }

    /** A method beside the field of this name. */
    public GameType gameMode() {
        return gameMode.getGameModeForPlayer();
    }

    public boolean setGameMode(GameType mode) {
        boolean isChange = gameMode() != mode;
        gameMode.mode = mode;
        getAbilities().flying &= mode == GameType.CREATIVE;
        return isChange;
    }

    /** Picks up what lies at its feet, which shows that it is ticked. */
    public void doTick() {
        level().entities.removeIf(entity -> entity instanceof ItemEntity item
                && item.position().equals(position()) && getInventory().add(item.getItem()));
    }

    public boolean isChangingDimension() {
        return false;
    }

    public void hasChangedDimension() {}

    public void onUpdateAbilities() {}

    public void drop(boolean all) {
        ItemStack held = getItemInHand(InteractionHand.MAIN_HAND);
        level().add(new ItemEntity(level(), held.split(all ? held.getCount() : 1)),
                new Vec3(getX() + 2, getY(), getZ()));
    }

    public void closeContainer() {
        containerMenu = inventoryMenu;
    }

    public CommandSourceStack createCommandSourceStack() {
        return server.createCommandSourceStack();
    }
}
