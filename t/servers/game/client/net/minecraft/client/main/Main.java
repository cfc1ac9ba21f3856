package net.minecraft.client.main;

import java.io.File;
import java.util.List;
import net.minecraft.client.Minecraft;

public class Main {
    public static void main(String[] words) throws InterruptedException {
        List<String> options = List.of(words);
        Thread.currentThread().setName("Render thread");
        new Minecraft(new File(options.get(options.indexOf("--gameDir") + 1)),
                options.get(options.indexOf("--username") + 1)).run();
        System.exit(0);
    }
}
