package mcrun.sandbox.command;

import java.util.List;
import mcrun.sandbox.Players;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.entity.Player;

/** say, msg and tellraw. */
final class ChatCommands {
    private ChatCommands() {}

    static void register(Commands commands) {
        commands.forOperators("say <message>", ChatCommands::say);
        commands.forOperators("tellraw <targets> <message>", ChatCommands::tellraw);
        for (String name : List.of("msg", "tell", "w")) {
            commands.forEveryone(name + " <targets> <message>", ChatCommands::whisper);
        }
    }

    private static Action say(Input input) {
        String message = input.rest();
        return source -> {
            Players.broadcast(Text.of("chat.type.announcement", "[%s] %s", source.name(), message));
            return 1;
        };
    }

    private static Action whisper(Input input) {
        Selector targets = Selector.parse(input);
        String message = input.rest();
        return source -> {
            List<Player> players = targets.players(source);
            for (Player player : players) {
                source.reply("commands.message.display.outgoing",
                        "You whisper to %s: %s", player, message);
                Component whisper = Text.of("commands.message.display.incoming",
                        "%s whispers to you: %s", source.name(), message);
                player.sendMessage(whisper.color(NamedTextColor.GRAY));
            }
            return players.size();
        };
    }

    private static Action tellraw(Input input) {
        Selector targets = Selector.parse(input);
        Component message = input.toComponent(input.toTag(input.rest()));
        return source -> {
            List<Player> players = targets.players(source);
            players.forEach(player -> player.sendMessage(message));
            return players.size();
        };
    }
}
