package net.minecraft.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.minecraft.network.chat.Component;
import net.minecraft.network.chat.MutableComponent;
import net.minecraft.network.chat.Style;

/** The few commands that tests need. What matters is how they report. */
public class Commands {
    public interface Command {
        int run(CommandSourceStack source, Matcher words) throws Refusal;
    }

    /** A command that parsed, and then failed. Without a key it says nothing, as in a fork. */
    public static class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        private final String key;

        public Refusal(String key, String text) {
            super(text);
            this.key = key;
        }
    }

    private final Map<Pattern, Command> commands = new LinkedHashMap<>();

    public void register(String pattern, Command command) {
        commands.put(Pattern.compile(pattern), command);
    }

    public void performPrefixedCommand(CommandSourceStack source, String line) {
        for (Map.Entry<Pattern, Command> entry : commands.entrySet()) {
            Matcher words = entry.getKey().matcher(line);
            if (words.matches()) {
                run(entry.getValue(), source, words);
                return;
            }
        }
        source.sendFailure(Component.translatableWithFallback(
                "command.unknown.command", "Unknown or incomplete command. See below for error"));
        Component marker = Component.translatableWithFallback("command.context.here", "<--[HERE]");
        source.sendFailure(new MutableComponent(() -> line, Style.EMPTY, List.of(marker)));
    }

    private static void run(Command command, CommandSourceStack source, Matcher words) {
        try {
            source.callback.onResult(true, command.run(source, words));
        } catch (Refusal refusal) {
            source.callback.onResult(false, 0);
            if (refusal.key != null) {
                source.sendFailure(
                        Component.translatableWithFallback(refusal.key, refusal.getMessage()));
            }
        }
    }
}
