package mcrun.sandbox.command;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import mcrun.sandbox.Players;
import mcrun.sandbox.Rules;
import mcrun.sandbox.Save;
import mcrun.sandbox.Ticks;
import mcrun.sandbox.Worlds;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandSender;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandData;
import net.minestom.server.command.builder.CommandExecutor;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.Player;
import net.minestom.server.network.packet.client.play.ClientTabCompletePacket;
import net.minestom.server.network.packet.server.play.TabCompletePacket;

/**
 * The table of commands. Minestom only routes them: its parser cannot say what is wrong with a
 * command, nor run one somewhere else as {@code execute} does.
 */
public final class Commands {
    private record Entry(String usage, boolean needsOperator, Function<Input, Action> parser) {
        boolean isOpenTo(Source source) {
            return !needsOperator || source.isOperator();
        }
    }

    private final Map<String, Entry> entries = new TreeMap<>();
    private final Worlds worlds;

    public Commands(Worlds worlds, Players players, Rules rules, Ticks ticks, Save save) {
        this.worlds = worlds;
        MinecraftServer.getCommandManager().setUnknownCommandCallback(this::dispatch);
        MinecraftServer.getPacketListenerManager()
                .setPlayListener(ClientTabCompletePacket.class, this::complete);
        new AdminCommands(players, save).register(this);
        new BlockCommands(rules).register(this);
        DataCommand data = new DataCommand();
        data.register(this);
        new ExecuteCommand(this, worlds, data).register();
        new TickCommand(ticks).register(this);
        new WorldCommands(worlds, rules).register(this);
        new BossBarCommand().register(this);
        new ScoreboardCommand().register(this);
        new TeamCommand().register(this);
        ChatCommands.register(this);
        EntityCommands.register(this);
        PlayerCommands.register(this);
        ScreenCommands.register(this);
        VitalCommands.register(this);
        forEveryone("help [<command>]", this::help);
    }

    /** The first word of {@code usage} is the command's name. */
    public void forEveryone(String usage, Function<Input, Action> parser) {
        add(new Entry(usage, false, parser));
    }

    public void forOperators(String usage, Function<Input, Action> parser) {
        add(new Entry(usage, true, parser));
    }

    /** Parses the rest of the input as one command. */
    Action parse(Input input) {
        input.suggest(() -> entries.keySet().stream()
                .filter(name -> entries.get(name).isOpenTo(input.source())));
        Entry entry = entries.get(input.word());
        if (entry == null || !entry.isOpenTo(input.source())) {
            throw input.unknownCommand();
        }
        Action action = entry.parser().apply(input);
        input.expectEnd();
        return action;
    }

    /** Runs an action, and tells the sender if it is refused. */
    static int run(Action action, Source source) {
        try {
            return action.run(source);
        } catch (Refusal refusal) {
            for (Component line : refusal.lines()) {
                source.sender().sendMessage(Component.text("", NamedTextColor.RED).append(line));
            }
            return 0;
        }
    }

    private void add(Entry entry) {
        String name = entry.usage().split(" ")[0];
        entries.put(name, entry);

        CommandExecutor executor = (sender, context) -> context.setReturnData(
                new CommandData().set("result", dispatch(sender, context.getInput())));
        Command command = new Command(name);
        command.addSyntax(executor);
        // Having a callback makes clients ask for completions, which complete() answers.
        command.addSyntax(executor,
                ArgumentType.StringArray("arguments").setSuggestionCallback((_, _, _) -> {}));
        // Without a line Minestom is asking what to list; with one, parse() words the refusal.
        command.setCondition((sender, line) -> line != null || entry.isOpenTo(sourceOf(sender)));
        MinecraftServer.getCommandManager().register(command);
    }

    private int dispatch(CommandSender sender, String line) {
        return run(source -> parse(new Input(line, source)).run(source), sourceOf(sender));
    }

    /** Parses as far as the last word, to learn what the parser would take there. */
    private void complete(ClientTabCompletePacket request, Player player) {
        String text = request.text();
        int slash = text.startsWith("/") ? 1 : 0;
        int start = Math.max(slash, text.lastIndexOf(' ') + 1);
        String typed = text.substring(start);
        Input input = new Input(text.substring(slash, start) + "?", sourceOf(player));
        try {
            parse(input);
        } catch (Refusal _) {
            // An unfinished line is expected not to parse.
        }
        List<TabCompletePacket.Match> matches = input.suggestions()
                .filter(choice -> choice.regionMatches(true, 0, typed, 0, typed.length())
                        || choice.startsWith("minecraft:" + typed))
                .sorted()
                .map(choice -> new TabCompletePacket.Match(choice, null))
                .toList();
        player.sendPacket(
                new TabCompletePacket(request.transactionId(), start, typed.length(), matches));
    }

    private Source sourceOf(CommandSender sender) {
        if (sender instanceof Player player) {
            return new Source(sender, player, player.getInstance(), player.getPosition());
        }
        return new Source(sender, null, worlds.overworld(), Worlds.SPAWN);
    }

    private Action help(Input input) {
        String wanted = input.hasMore() ? input.word() : null;
        return source -> {
            int shown = 0;
            for (var named : entries.entrySet()) {
                Entry entry = named.getValue();
                if (entry.isOpenTo(source) && (wanted == null || wanted.equals(named.getKey()))) {
                    source.sender().sendMessage("/" + entry.usage());
                    shown++;
                }
            }
            if (shown == 0) {
                throw new Refusal(
                        "commands.help.failed", "Unknown command or insufficient permissions");
            }
            return shown;
        };
    }
}
