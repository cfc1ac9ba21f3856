package mcrun.sandbox;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import mcrun.sandbox.Rules.Rule;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerChatEvent;
import net.minestom.server.event.player.PlayerDeathEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerGameModeRequestEvent;
import net.minestom.server.event.player.PlayerRespawnEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.ConnectionManager;

/** Joining, leaving, chat, death and who is an operator. */
public final class Players {
    private static final int OPERATOR_LEVEL = 4;

    private final ConnectionManager connections = MinecraftServer.getConnectionManager();
    private final Set<String> operators = ConcurrentHashMap.newKeySet();
    private final Map<UUID, ItemStack[]> belongings = new ConcurrentHashMap<>();
    private final Settings settings;
    private final Worlds worlds;
    private final Rules rules;

    Players(Settings settings, Worlds worlds, Rules rules) {
        this.settings = settings;
        this.worlds = worlds;
        this.rules = rules;
    }

    void install() {
        connections.setPlayerProvider(SandboxPlayer::new);
        MinecraftServer.getGlobalEventHandler()
                .addListener(AsyncPlayerConfigurationEvent.class, this::admit)
                .addListener(PlayerSpawnEvent.class, Players::announceJoin)
                .addListener(PlayerDisconnectEvent.class, Players::announceLeave)
                .addListener(PlayerSpawnEvent.class, this::unpack)
                .addListener(PlayerDisconnectEvent.class, this::pack)
                .addListener(PlayerChatEvent.class, Players::chat)
                .addListener(PlayerDeathEvent.class, this::announceDeath)
                .addListener(PlayerRespawnEvent.class, this::returnToOverworld)
                .addListener(PlayerGameModeRequestEvent.class, Players::switchGameMode);
    }

    /** Those who stand in a world, in the order of their joining. */
    public static List<Player> online() {
        return MinecraftServer.getConnectionManager().getOnlinePlayers().stream()
                .filter(player -> player.getInstance() != null)
                .toList();
    }

    public static boolean isOperator(Player player) {
        return player.getPermissionLevel() == OPERATOR_LEVEL;
    }

    /** Sends a message to every player and to the log. */
    public static void broadcast(Component message) {
        Log.info(Text.plain(message));
        online().forEach(player -> player.sendMessage(message));
    }

    public int capacity() {
        return settings.maxPlayers();
    }

    /** Works for names that have not joined yet. Returns whether anything changed. */
    public boolean setOperator(String name, boolean operator) {
        String key = name.toLowerCase(Locale.ROOT);
        boolean changed = operator ? operators.add(key) : operators.remove(key);
        Player player = connections.getOnlinePlayerByUsername(name);
        if (changed && player != null) {
            applyPermissions(player);
            player.refreshCommands();
        }
        return changed;
    }

    private void applyPermissions(Player player) {
        boolean operator = operators.contains(player.getUsername().toLowerCase(Locale.ROOT));
        player.setPermissionLevel(operator ? OPERATOR_LEVEL : 0);
    }

    private void admit(AsyncPlayerConfigurationEvent event) {
        Player player = event.getPlayer();
        Player namesake = connections.getOnlinePlayerByUsername(player.getUsername());
        if (namesake != null) {
            namesake.kick(Text.of("multiplayer.disconnect.duplicate_login",
                    "You logged in from another location"));
        } else if (connections.getOnlinePlayerCount() >= capacity()) {
            player.kick(Text.of("multiplayer.disconnect.server_full", "The server is full!"));
            return;
        }
        awaitDeparture(player.getUuid());
        Worlds.loadView(worlds.overworld(), Worlds.SPAWN).join();
        event.setSpawningInstance(worlds.overworld());
        player.setRespawnPoint(Worlds.SPAWN);
        player.setGameMode(settings.gameMode());
        applyPermissions(player);
    }

    /** Whoever leaves stays in the world until their next tick, and a UUID can be there once. */
    private void awaitDeparture(UUID uuid) {
        while (worlds.all().stream().map(world -> world.getPlayerByUuid(uuid))
                .anyMatch(old -> old != null && !old.isOnline())) {
            CompletableFuture.runAsync(() -> {}, MinecraftServer.getSchedulerManager()).join();
        }
    }

    private void pack(PlayerDisconnectEvent event) {
        Player player = event.getPlayer();
        if (player.getInstance() != null) {
            belongings.put(player.getUuid(), player.getInventory().getItemStacks());
        }
    }

    private void unpack(PlayerSpawnEvent event) {
        ItemStack[] stacks = belongings.remove(event.getPlayer().getUuid());
        if (stacks != null) {
            event.getPlayer().getInventory().copyContents(stacks);
        }
    }

    private static void announceJoin(PlayerSpawnEvent event) {
        if (event.isFirstSpawn()) {
            event.getPlayer().sendPlayerListHeaderAndFooter(
                    Component.text("mcrun sandbox"), Component.text("Have fun"));
            broadcast(Text.of("multiplayer.player.joined", "%s joined the game", event.getPlayer())
                    .color(NamedTextColor.YELLOW));
        }
    }

    private static void announceLeave(PlayerDisconnectEvent event) {
        if (event.getPlayer().getInstance() != null) {
            broadcast(Text.of("multiplayer.player.left", "%s left the game", event.getPlayer())
                    .color(NamedTextColor.YELLOW));
        }
    }

    private static void chat(PlayerChatEvent event) {
        Component line =
                Text.of("chat.type.text", "<%s> %s", event.getPlayer(), event.getRawMessage());
        event.setFormattedMessage(line);
        Log.info(Text.plain(line));
    }

    private void announceDeath(PlayerDeathEvent event) {
        Component message = deathMessage(event.getPlayer());
        boolean shown = rules.get(Rule.SHOW_DEATH_MESSAGES);
        event.setDeathText(shown ? message : Component.empty());
        event.setChatMessage(shown ? message : null);
        if (shown) {
            Log.info(Text.plain(message));
        }
    }

    private static Component deathMessage(Player player) {
        Damage damage = player.getLastDamageSource();
        if (player.getInstance().isInVoid(player.getPosition())) {
            return Text.of("death.attack.outOfWorld", "%s fell out of the world", player);
        }
        if (player.getHealth() <= 0 && damage != null && damage.getAttacker() != null) {
            return Text.of(
                    "death.attack.player", "%s was slain by %s", player, damage.getAttacker());
        }
        return Text.of("death.attack.genericKill", "%s was killed", player);
    }

    /** Minestom respawns a player in the dimension of the death. */
    private void returnToOverworld(PlayerRespawnEvent event) {
        if (event.getPlayer().getInstance() != worlds.overworld()) {
            Worlds.move(event.getPlayer(), worlds.overworld(), Worlds.SPAWN);
        }
    }

    private static void switchGameMode(PlayerGameModeRequestEvent event) {
        if (isOperator(event.getPlayer())) {
            event.getPlayer().setGameMode(event.getRequestedGameMode());
        }
    }
}
