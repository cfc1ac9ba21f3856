package net.minecraft.world.phys;

public record AABB(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    public boolean contains(Vec3 point) {
        return point.x() >= minX && point.x() < maxX && point.y() >= minY && point.y() < maxY
                && point.z() >= minZ && point.z() < maxZ;
    }
}
