package mcrun.probe.minestom;

import java.util.ArrayList;
import java.util.List;
import mcrun.probe.Outcome.Line;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.TranslatableComponent;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.text.format.TextColor;
import net.minestom.server.command.ConsoleSender;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A console that logs what one command tells it, and keeps it until the command returns. */
final class Feedback extends ConsoleSender {
    private static final Logger LOGGER = LoggerFactory.getLogger(ConsoleSender.class);

    private final List<Line> lines = new ArrayList<>();
    private boolean finished;

    @Override
    public void sendMessage(String message) {
        sendMessage(Component.text(message));
    }

    @Override
    public synchronized void sendMessage(Component message) {
        String text = PlainText.of(message);
        if (!finished) {
            lines.add(new Line(text, startsRed(message, null), keys(message)));
        }
        if (LOGGER.isInfoEnabled()) {
            LOGGER.info("{}", text);
        } else {
            System.out.println(text);
        }
    }

    synchronized List<Line> finish() {
        finished = true;
        return lines;
    }

    /** Red is how Minecraft marks a failure. */
    private static boolean startsRed(Component message, TextColor inherited) {
        TextColor colour = message.color() == null ? inherited : message.color();
        if (message instanceof TextComponent literal && literal.content().matches("(?s)§[c4].*")) {
            return true;
        }
        if (PlainText.ownText(message).isEmpty()) {
            for (Component child : message.children()) {
                if (!PlainText.of(child).isEmpty()) {
                    return startsRed(child, colour);
                }
            }
        }
        return NamedTextColor.RED.equals(colour) || NamedTextColor.DARK_RED.equals(colour);
    }

    private static List<String> keys(Component message) {
        List<String> keys = new ArrayList<>();
        if (message instanceof TranslatableComponent translatable) {
            keys.add(translatable.key());
        }
        message.children().forEach(child -> keys.addAll(keys(child)));
        return keys;
    }
}
