package net.minecraft.client;

import com.mojang.blaze3d.platform.NativeImage;
import java.awt.image.BufferedImage;
import java.util.function.Consumer;

public class Screenshot {
    public static void takeScreenshot(BufferedImage target, Consumer<NativeImage> receiver) {
        Minecraft.getInstance().gameRenderer.afterTheFrame
                .add(() -> receiver.accept(new NativeImage(target)));
    }
}
