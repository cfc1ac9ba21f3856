package net.fabricmc.loader.impl.launch.knot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import modlab.Bridge;
import modlab.Game;

/** Starts the stand-in under the name and with the arguments of Fabric's client. */
public final class KnotClient {
    private KnotClient() {}

    public static void main(String[] args) throws IOException {
        List<String> words = List.of(args);
        Path folder = Path.of(words.get(words.indexOf("--gameDir") + 1));
        String save = words.get(words.indexOf("--quickPlaySingleplayer") + 1);
        new Bridge(new Game(folder, save)).start();
    }
}
