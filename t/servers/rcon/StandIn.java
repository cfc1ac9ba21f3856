package rcon;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import mcrun.sandbox.Sandbox;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.ConsoleSender;

/** The sandbox with an RCON port. The password is in RCON_PASSWORD. */
public final class StandIn {
    private static final AtomicInteger COUNTER = new AtomicInteger();

    private StandIn() {}

    public static void main(String[] args) throws IOException {
        ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Thread.ofPlatform().start(() -> accept(listener));
        System.out.println("RCON running on 127.0.0.1:" + listener.getLocalPort());
        Sandbox.main(args);
    }

    private static void accept(ServerSocket listener) {
        try {
            while (true) {
                Socket socket = listener.accept();
                Thread.ofPlatform().start(
                        new Session(socket, System.getenv("RCON_PASSWORD"), StandIn::run));
            }
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Beside the sandbox's commands: {@code repeat N TEXT}, and {@code count}, which counts. */
    private static synchronized String run(String command) {
        String[] words = command.split(" ", 3);
        if (words[0].equals("repeat")) {
            return words[2].repeat(Integer.parseInt(words[1]));
        }
        if (words[0].equals("count")) {
            return Integer.toString(COUNTER.incrementAndGet());
        }
        if (!words[0].equals("tick")) {
            return execute(command);
        }
        // The sandbox changes its pace only at the end of a tick. Other commands need not wait.
        Executor atEndOfTick = MinecraftServer.getSchedulerManager()::scheduleEndOfTick;
        return CompletableFuture.supplyAsync(() -> execute(command), atEndOfTick).join();
    }

    private static String execute(String command) {
        // MC-7569: nothing separates the messages.
        StringBuilder reply = new StringBuilder();
        MinecraftServer.getCommandManager().execute(new ConsoleSender() {
            @Override
            public void sendMessage(Component message) {
                reply.append(Text.plain(message));
            }

            @Override
            public void sendMessage(String message) {
                reply.append(message);
            }
        }, command);
        return reply.toString();
    }
}
