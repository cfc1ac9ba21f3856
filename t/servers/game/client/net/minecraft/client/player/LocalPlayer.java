package net.minecraft.client.player;

import com.mojang.authlib.GameProfile;
import java.util.UUID;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.DeathScreen;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.multiplayer.ClientPacketListener;
import net.minecraft.core.BlockPos;
import net.minecraft.network.chat.Component;
import net.minecraft.network.protocol.game.ServerboundPunchPacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.item.component.SwingAnimation;
import net.minecraft.world.phys.Vec3;

public final class LocalPlayer extends Player {
    private static final double STEP = 0.2;
    private static final double TAKE_OFF = 0.42;
    private static final double GRAVITY = 0.08;
    private static final double DRAG = 0.98;

    public final ClientPacketListener connection;
    private final Minecraft minecraft = Minecraft.getInstance();
    private Vec3 told;
    /** The world has no floor, so it stands as high as it was put. */
    private double ground;
    private boolean isSneaking;

    public LocalPlayer(ClientLevel level, ClientPacketListener connection) {
        super(level, new GameProfile(UUID.randomUUID(), Minecraft.getInstance().username));
        this.connection = connection;
        arriveAt(new Vec3(0, 0, 0));
    }

    public void arriveAt(Vec3 point) {
        snapTo(point);
        told = point;
        ground = point.y();
        setDeltaMovement(0, 0, 0);
    }

    public void tick() {
        tickCount++;
        isSneaking = minecraft.options.keyShift.isDown();
        horizontalCollision = minecraft.options.keyUp.isDown() && !advance();
        double rise = onGround() && minecraft.options.keyJump.isDown()
                ? TAKE_OFF : deltaMovement.y();
        setPos(getX(), Math.max(getY() + rise, floor()), getZ());
        setDeltaMovement(0, onGround() ? 0 : (rise - GRAVITY) * DRAG, 0);
        if (!position().equals(told)) {
            told = position();
            connection.move(told);
        }
    }

    private boolean advance() {
        double yaw = Math.toRadians(getYRot());
        double step = STEP * (isSneaking ? 0.3 : minecraft.options.keySprint.isDown() ? 1.3 : 1);
        Vec3 next = new Vec3(getX() - Math.sin(yaw) * step, getY(), getZ() + Math.cos(yaw) * step);
        if (isSolid(next)) {
            return false;
        }
        snapTo(next);
        return true;
    }

    private double floor() {
        return isSolid(new Vec3(getX(), ground, getZ())) ? Math.floor(ground) + 1 : ground;
    }

    private boolean isSolid(Vec3 point) {
        return level().getBlockState(BlockPos.containing(point)).getBlock().name.equals("dirt");
    }

    @Override
    public boolean onGround() {
        return getY() <= floor();
    }

    public boolean isShiftKeyDown() {
        return isSneaking;
    }

    public void swing(InteractionHand hand, SwingAnimation animation, boolean toSelf) {}

    /** Before 26.3, as is the next. */
    public void swing(InteractionHand hand) {
        connection.send(new ServerboundPunchPacket());
    }

    public boolean drop(boolean all) {
        minecraft.gameMode.dropItem(this, all);
        return true;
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
