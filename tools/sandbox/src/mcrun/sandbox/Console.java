package mcrun.sandbox;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.ConsoleSender;

/** Commands from standard input, answered in the log. */
final class Console extends ConsoleSender {
    @Override
    public void sendMessage(Component message) {
        Log.info(Text.plain(message));
    }

    /** Returns at the end of input; the server runs on without a console. */
    void readCommands(Save save) {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try {
            for (String line; (line = input.readLine()) != null; ) {
                accept(line.strip().replaceFirst("^/", ""), save);
            }
        } catch (IOException e) {
            Log.error("Exception handling console input", e);
        }
    }

    /** As in vanilla, a tick goes by first: what is about to crash does so before a stop. */
    private void accept(String command, Save save) {
        MinecraftServer.getSchedulerManager().scheduleEndOfTick(() -> {
            if (command.equals("stop")) {
                // The command itself lingers for its feedback to reach a player.
                Log.info("Stopping the server");
                Shutdown.stop(save);
            } else if (!command.isEmpty()) {
                MinecraftServer.getCommandManager().execute(this, command);
            }
        });
    }
}
