package mcrun.sandbox;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.ConsoleSender;

/** Commands from standard input, answered in the log. */
final class Console extends ConsoleSender {
    private CompletableFuture<Void> lastCommand = CompletableFuture.completedFuture(null);

    @Override
    public void sendMessage(Component message) {
        Log.info(Text.plain(message));
    }

    /** Returns at the end of input; the server runs on without a console. */
    void readCommands() {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try {
            for (String line; (line = input.readLine()) != null; ) {
                accept(line.strip().replaceFirst("^/", ""));
            }
        } catch (IOException e) {
            Log.error("Exception handling console input", e);
        }
    }

    private void accept(String command) {
        if (command.equals("stop")) {
            // Every test run ends this way, so it does not wait for a tick of its own.
            lastCommand.exceptionally(_ -> null).join();
            Log.info("Stopping the server");
            Shutdown.stop();
        } else if (!command.isEmpty()) {
            lastCommand = CompletableFuture.runAsync(
                    () -> MinecraftServer.getCommandManager().execute(this, command),
                    MinecraftServer.getSchedulerManager());
        }
    }
}
