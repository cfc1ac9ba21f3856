package net.minecraft.world.phys;

public record Vec3(double x, double y, double z) {
    public double length() {
        return Math.sqrt(x * x + y * y + z * z);
    }
}
