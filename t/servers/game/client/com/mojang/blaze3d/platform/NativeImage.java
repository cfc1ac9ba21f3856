package com.mojang.blaze3d.platform;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;

public record NativeImage(BufferedImage pixels) implements AutoCloseable {
    public void writeToFile(Path file) throws IOException {
        ImageIO.write(pixels, "png", file.toFile());
    }

    @Override
    public void close() {}
}
