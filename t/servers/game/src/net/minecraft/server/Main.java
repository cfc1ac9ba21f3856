package net.minecraft.server;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;

/** Given "worlds" it outlives its server, as a client does, and the line "open" starts another. */
public class Main {
    private static final Path SETTINGS = Path.of("server.properties");

    static ServerSocket socket;

    public static void main(String[] words) throws IOException {
        listen();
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

    /** It speaks no protocol, but a client can tell that it is there. */
    private static void listen() throws IOException {
        if (Files.exists(SETTINGS)) {
            Properties settings = new Properties();
            settings.load(new StringReader(Files.readString(SETTINGS)));
            int port = Integer.parseInt(settings.getProperty("server-port"));
            socket = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        }
    }

    private static MinecraftServer start() {
        return MinecraftServer.spin(_ -> new MinecraftServer());
    }

    private static void run(MinecraftServer server, String line) {
        server.execute(() -> server.getCommands()
                .performPrefixedCommand(server.createCommandSourceStack(), line));
    }
}
