package mcrun.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import mcrun.sandbox.command.Commands;
import mcrun.sandbox.feature.Echo;
import mcrun.sandbox.feature.NetworkTeleport;
import mcrun.sandbox.feature.Portals;
import mcrun.sandbox.feature.RandomTeleport;
import mcrun.sandbox.feature.Shop;
import mcrun.sandbox.menu.Menus;
import net.minestom.server.MinecraftServer;

/** A small Minecraft server that stands in for a game with a mod to test. */
public final class Sandbox {
    private Sandbox() {}

    public static void main(String[] args) {
        Settings settings;
        try {
            settings = Settings.read(Path.of("server.properties"));
        } catch (IOException | IllegalArgumentException e) {
            Log.error("Failed to load server.properties: " + e.getMessage());
            System.exit(1);
            return;
        }
        try {
            new Console().readCommands(start(settings));
        } catch (IOException e) {
            Log.error("Failed to start the minecraft server", e);
            Shutdown.exit(1);
        }
    }

    /** Returns once players can join. */
    static Save start(Settings settings) throws IOException {
        long began = System.nanoTime();
        Thread.currentThread().setName("Server thread");
        Log.info("Starting minecraft server version " + MinecraftServer.VERSION_NAME);

        Save save = new Save(settings.level());
        Network.configure(settings);
        MinecraftServer server = MinecraftServer.init(Network.forwarding());
        MinecraftServer.getExceptionManager()
                .setExceptionHandler(e -> Log.error("Encountered an unexpected exception", e));

        Worlds worlds = new Worlds();
        Rules rules = new Rules(worlds);
        Players players = new Players(settings, worlds, rules);
        Commands commands = new Commands(worlds, players, rules, new Ticks(worlds), save);
        players.install();
        installGameplay(worlds, rules);
        save.load(worlds);
        installFeatures(commands);

        Network.listen(server, settings);
        double seconds = (System.nanoTime() - began) / 1e9;
        Log.info(String.format(Locale.ROOT, "Done (%.3fs)! For help, type \"help\"", seconds));
        return save;
    }

    private static void installGameplay(Worlds worlds, Rules rules) {
        Referee.install();
        Building.install();
        Signs.install();
        ItemUse.install();
        Menus.install();
        new Beds(worlds).install();
        new Combat(rules).install();
        new Drops(rules).install();
        new Survival(rules).install();
    }

    /** Switching a feature off is silent, so that only a test of it can notice. */
    private static void installFeatures(Commands commands) {
        String setting = System.getenv().getOrDefault("SANDBOX_DISABLE", "");
        List<String> disabled = List.of(setting.strip().split("\\s*,\\s*"));
        if (!disabled.contains("portals")) {
            new Portals().install(commands);
        }
        if (!disabled.contains("rtp") && !NetworkTeleport.install(commands)) {
            RandomTeleport.install(commands);
        }
        if (!disabled.contains("shop")) {
            Shop.install(commands, "dupe".equals(System.getenv("SANDBOX_BUG")));
        }
        if (!disabled.contains("echo")) {
            Echo.install();
        }
    }
}
