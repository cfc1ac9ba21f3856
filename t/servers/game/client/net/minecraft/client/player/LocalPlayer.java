package net.minecraft.client.player;

import com.mojang.authlib.GameProfile;
import java.util.UUID;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.DeathScreen;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.multiplayer.ClientPacketListener;
import net.minecraft.network.chat.Component;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.phys.Vec3;

public final class LocalPlayer extends Player {
    private static final double STEP = 0.2;

    public final ClientPacketListener connection;
    private final Minecraft minecraft = Minecraft.getInstance();
    private Vec3 told;

    public LocalPlayer(ClientLevel level, ClientPacketListener connection) {
        super(level, new GameProfile(UUID.randomUUID(), Minecraft.getInstance().username));
        this.connection = connection;
        arriveAt(new Vec3(0, 0, 0));
    }

    public void arriveAt(Vec3 point) {
        snapTo(point);
        told = point;
    }

    public void tick() {
        tickCount++;
        if (minecraft.options.keyUp.isDown()) {
            double yaw = Math.toRadians(getYRot());
            setPos(getX() - Math.sin(yaw) * STEP, getY(), getZ() + Math.cos(yaw) * STEP);
        }
        if (!position().equals(told)) {
            told = position();
            connection.move(told);
        }
    }

    public void setHealth(float now) {
        if (now <= 0 != isDeadOrDying()) {
            Component cause = Component.literal(getScoreboardName() + " was killed");
            minecraft.setScreenAndShow(now <= 0 ? new DeathScreen(cause) : null);
        }
        health = now;
    }

    public void respawn() {
        connection.toServer(player -> player.health = player.getMaxHealth());
    }

    public void closeContainer() {
        connection.toServer(ServerPlayer::closeContainer);
        containerMenu = inventoryMenu;
        minecraft.setScreenAndShow(null);
    }

    public void onUpdateAbilities() {
        boolean isFlying = getAbilities().flying;
        connection.toServer(player -> player.getAbilities().flying = isFlying);
    }
}
