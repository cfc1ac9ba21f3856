package modlab;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.ZipFile;

/** The little of a game that the bridge shows. Its clock runs 400 ticks for each look at it. */
public final class Game {
    final Path world;
    final List<String> calls = new CopyOnWriteArrayList<>();

    /** The ways in which it misbehaves; the stand-in's code says what each does. */
    volatile Set<String> faults = Set.of(System.getProperty("faults", "").split(","));

    volatile boolean controlled;
    volatile String screen;
    boolean crouching;
    boolean pushed;
    int cobblestone = 102;
    long tick = 1000;

    public Game(Path folder, String save) throws IOException {
        world = folder.resolve("saves").resolve(save);
        File[] jars = folder.resolve("mods").toFile().listFiles();
        StringBuilder log = new StringBuilder();
        log.append("[main/INFO]: Loading Minecraft 1.21.1 with Fabric Loader 0.16.14\n");
        log.append("[main/INFO]: Loading " + jars.length + " mods:\n");
        for (File jar : jars) {
            try (ZipFile zip = new ZipFile(jar)) {
                var entry = zip.getInputStream(zip.getEntry("fabric.mod.json"));
                var reader = new InputStreamReader(entry, StandardCharsets.UTF_8);
                JsonObject mod = JsonParser.parseReader(reader).getAsJsonObject();
                log.append("\t- " + mod.get("id").getAsString());
                log.append(" " + mod.get("version").getAsString() + "\n");
            }
        }
        Files.createDirectories(folder.resolve("logs"));
        Files.writeString(folder.resolve("logs/latest.log"), log);
    }

    boolean has(String fault) {
        return faults.contains(fault);
    }

    void reset(Set<String> next) {
        faults = next;
        calls.clear();
        screen = null;
        controlled = crouching = pushed = false;
        cobblestone = 102;
    }

    /** A grey picture. */
    static byte[] png(int width, int height, int shade) throws IOException {
        ByteArrayOutputStream pixels = new ByteArrayOutputStream();
        byte[] row = new byte[width + 1];
        java.util.Arrays.fill(row, 1, row.length, (byte) shade);
        try (DeflaterOutputStream packer = new DeflaterOutputStream(pixels)) {
            for (int y = 0; y < height; y++) {
                packer.write(row);
            }
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(file);
        out.writeLong(0x89504E470D0A1A0AL);
        chunk(out, "IHDR", ByteBuffer.allocate(13).putInt(width).putInt(height).put((byte) 8).array());
        chunk(out, "IDAT", pixels.toByteArray());
        chunk(out, "IEND", new byte[0]);
        return file.toByteArray();
    }

    private static void chunk(DataOutputStream out, String name, byte[] data) throws IOException {
        CRC32 sum = new CRC32();
        sum.update(name.getBytes(StandardCharsets.US_ASCII));
        sum.update(data);
        out.writeInt(data.length);
        out.writeBytes(name);
        out.write(data);
        out.writeInt((int) sum.getValue());
    }
}
