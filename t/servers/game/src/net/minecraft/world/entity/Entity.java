package net.minecraft.world.entity;

import java.util.Set;
import java.util.UUID;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class Entity {
    private static int lastId;

    public String tags = "";
    public int tickCount;
    public boolean horizontalCollision;
    protected Vec3 deltaMovement = new Vec3(0, 0, 0);

    private final int id = ++lastId;
    private final UUID uuid = UUID.randomUUID();
    private final String type;
    private final Level level;
    private Vec3 position;
    private float yRot;
    private float xRot;

    public Entity(String type, Level level) {
        this.type = type;
        this.level = level;
    }

    public int getId() {
        return id;
    }

    public UUID getUUID() {
        return uuid;
    }

    public Object getType() {
        return "entity.minecraft." + type;
    }

    public String getScoreboardName() {
        return uuid.toString();
    }

    public Level level() {
        return level;
    }

    public Vec3 position() {
        return position;
    }

    public double getX() {
        return position.x();
    }

    public double getY() {
        return position.y();
    }

    public double getZ() {
        return position.z();
    }

    public float getYRot() {
        return yRot;
    }

    public float getXRot() {
        return xRot;
    }

    public void setYRot(float yaw) {
        yRot = yaw;
    }

    public void setXRot(float pitch) {
        xRot = pitch;
    }

    public double getEyeY() {
        return getY() + 1.62;
    }

    public void setPos(double x, double y, double z) {
        snapTo(new Vec3(x, y, z));
    }

    public void setDeltaMovement(double x, double y, double z) {
        deltaMovement = new Vec3(x, y, z);
    }

    public Vec3 getDeltaMovement() {
        return deltaMovement;
    }

    public boolean isInWater() {
        return false;
    }

    public boolean onGround() {
        return true;
    }

    public void snapTo(Vec3 point) {
        position = point;
    }

    public void teleportTo(double x, double y, double z) {
        snapTo(new Vec3(x, y, z));
    }

    public boolean teleportTo(ServerLevel destination, double x, double y, double z,
            Set<?> relatives, float yaw, float pitch, boolean resetCamera) {
        teleportTo(x, y, z);
        yRot = yaw;
        xRot = pitch;
        return true;
    }

    public ItemEntity spawnAtLocation(ServerLevel destination, ItemStack stack) {
        ItemEntity item = new ItemEntity(destination, stack);
        destination.add(item, position);
        return item;
    }
}
