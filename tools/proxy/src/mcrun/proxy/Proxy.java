package mcrun.proxy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A small proxy that stands in for Velocity, and behaves as Velocity's source says it does. */
public final class Proxy {
    private static final int BACKLOG = 1024;

    final Config config;
    private final Map<String, Player> players = new ConcurrentHashMap<>();

    private Proxy(Config config) {
        this.config = config;
    }

    public static void main(String[] args) {
        try (ServerSocket listener = new ServerSocket()) {
            Proxy proxy = new Proxy(Config.read(Path.of("velocity.toml")));
            listener.bind(proxy.config.bind(), BACKLOG);
            log("Listening on " + listener.getLocalSocketAddress());
            Thread.ofPlatform().daemon().start(proxy::readConsole);
            while (true) {
                Socket socket = listener.accept();
                Thread.startVirtualThread(() -> Greeter.serve(proxy, socket));
            }
        } catch (IOException | RuntimeException e) {
            log("Unable to start: " + e.getMessage());
            System.exit(1);
        }
    }

    static void log(String message) {
        String time = LocalTime.now().withNano(1).toString().substring(0, "00:00:00".length());
        System.out.println("[" + time + " INFO]: " + message);
    }

    /** False if someone of that name is here already. */
    boolean admit(Player player) {
        return players.putIfAbsent(player.name.toLowerCase(Locale.ROOT), player) == null;
    }

    void forget(Player player) {
        players.remove(player.name.toLowerCase(Locale.ROOT), player);
    }

    int playerCount() {
        return players.size();
    }

    private void readConsole() {
        var console = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        console.lines().map(String::strip).forEach(line -> {
            switch (line) {
                case "shutdown", "end" -> shutDown();
                case "glist" -> log(playerCount() + " players are connected.");
                default -> log("This command does not exist.");
            }
        });
    }

    private void shutDown() {
        log("Shutting down the proxy...");
        Player[] leaving = players.values().toArray(Player[]::new);
        for (Player player : leaving) {
            player.disconnect(Text.of("Proxy shutting down."));
        }
        for (Player player : leaving) {
            player.wire.awaitClosed();
        }
        System.exit(0);
    }
}
