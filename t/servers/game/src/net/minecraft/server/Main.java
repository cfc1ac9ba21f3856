package net.minecraft.server;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Given "worlds" it outlives its server, as a client does, and the line "open" starts another. */
public class Main {
    public static void main(String[] words) {
        AtomicReference<MinecraftServer> server = new AtomicReference<>(start());
        Thread console = new Thread(() -> {
            for (String line = IO.readln(); line != null; line = IO.readln()) {
                if (line.equals("open")) {
                    server.set(start());
                } else {
                    run(server.get(), line);
                }
            }
        });
        console.setDaemon(!List.of(words).contains("worlds"));
        console.start();
    }

    private static MinecraftServer start() {
        return MinecraftServer.spin(_ -> new MinecraftServer());
    }

    private static void run(MinecraftServer server, String line) {
        server.execute(() -> server.getCommands()
                .performPrefixedCommand(server.createCommandSourceStack(), line));
    }
}
