package bare;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandExecutor;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.inventory.InventoryButtonClickEvent;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerAnvilInputEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerEntityInteractEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** A Minestom program unlike the sandbox: no logger, and commands in Minestom's own style. */
public final class BareServer {
    private static final int ANVIL_RESULT = 2;
    private static final BufferedReader INPUT =
            new BufferedReader(new InputStreamReader(System.in));

    private BareServer() {}

    /** Waits for a line on standard input, so that a test can meet the probe before the game. */
    public static void start() throws IOException {
        System.out.println("waiting");
        INPUT.readLine();

        MinecraftServer server = MinecraftServer.init();
        Instance world = MinecraftServer.getInstanceManager().createInstanceContainer();
        world.setGenerator(unit -> unit.modifier().fillHeight(0, 1, Block.STONE));
        MinecraftServer.getGlobalEventHandler()
                .addListener(AsyncPlayerConfigurationEvent.class, event -> {
                    event.setSpawningInstance(world);
                    event.getPlayer().setRespawnPoint(new Pos(0.5, 1, 0.5));
                });
        // Older releases of Minestom lack some of what these use.
        if (!Boolean.getBoolean("bare.loginOnly")) {
            addListeners();
            addCommands();
        }
        server.start("127.0.0.1", 0);
        System.out.println("game port " + MinecraftServer.getServer().getPort());
    }

    private static void addListeners() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockBreakEvent.class, event -> event.setCancelled(true))
                .addListener(PlayerEntityInteractEvent.class,
                        event -> System.out.println("touched " + event.getTarget().getEntityId()))
                .addListener(InventoryButtonClickEvent.class,
                        event -> System.out.println("button " + event.getButtonId()))
                .addListener(PlayerAnvilInputEvent.class, event -> {
                    Component name = Component.text(event.getInput());
                    event.getInventory().setItemStack(
                            ANVIL_RESULT, ItemStack.of(Material.STICK).withCustomName(name));
                });
    }

    private static void addCommands() {
        var number = ArgumentType.Integer("number");
        command("double", (sender, _) -> sender.sendMessage("Usage: double <number>"))
                .addSyntax((sender, context) -> sender.sendMessage("" + 2 * context.get(number)),
                        number);
        command("hang", (_, _) -> {
            System.out.println("hanging");
            try {
                INPUT.readLine();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        command("flood", null).addSyntax(
                (_, context) -> System.out.print("flood\n".repeat(context.get(number))), number);
        command("print", (_, context) -> System.out.println(context.getInput().substring(6)));
        command("complain", (_, _) -> System.err.println("a complaint"));
        command("refuse",
                (sender, _) -> sender.sendMessage(Component.text("No", NamedTextColor.RED)));
        command("throw", (_, _) -> {
            throw new IllegalStateException("thrown on purpose");
        });
        command("locked", (sender, _) -> sender.sendMessage("ran")).setCondition((_, _) -> false);
        command("anvil", (_, _) -> MinecraftServer.getConnectionManager().getOnlinePlayers()
                .forEach(player -> player.openInventory(new Inventory(InventoryType.ANVIL, "A"))));
        command("clone", (_, _) -> MinecraftServer.getInstanceManager().createInstanceContainer());
        command("end", (_, _) -> MinecraftServer.getSchedulerManager()
                .scheduleNextTick(MinecraftServer::stopCleanly));
    }

    private static Command command(String name, CommandExecutor byDefault) {
        Command command = new Command(name);
        command.setDefaultExecutor(byDefault);
        MinecraftServer.getCommandManager().register(command);
        return command;
    }
}
