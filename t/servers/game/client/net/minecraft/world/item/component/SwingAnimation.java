package net.minecraft.world.item.component;

public record SwingAnimation() {
    public static final SwingAnimation DEFAULT = new SwingAnimation();
}
