package mcrun.probe.minestom;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.TranslatableComponent;

/** Chat components as text. A server has no language file, so it goes by their fallbacks. */
final class PlainText {
    private static final Pattern PLACEHOLDER = Pattern.compile("%(?:(\\d{1,3})\\$)?s|%%");
    private static final Pattern LEGACY_STYLE = Pattern.compile("§.");

    private PlainText() {}

    static String of(Component message) {
        StringBuilder text = new StringBuilder(ownText(message));
        message.children().forEach(child -> text.append(of(child)));
        return text.toString();
    }

    /** The text of a component without that of its children. */
    static String ownText(Component message) {
        return switch (message) {
            case TextComponent literal -> LEGACY_STYLE.matcher(literal.content()).replaceAll("");
            case TranslatableComponent translatable -> translate(translatable);
            default -> "";
        };
    }

    private static String translate(TranslatableComponent message) {
        List<String> arguments =
                message.arguments().stream().map(argument -> of(argument.asComponent())).toList();
        if (message.fallback() == null) {
            return message.key()
                    + arguments.stream().map(text -> " " + text).collect(Collectors.joining());
        }
        StringBuilder text = new StringBuilder();
        Matcher placeholder = PLACEHOLDER.matcher(message.fallback());
        int next = 0;
        while (placeholder.find()) {
            String value = "%";
            if (!placeholder.group().equals("%%")) {
                String number = placeholder.group(1);
                int index = number == null ? next++ : Integer.parseInt(number) - 1;
                value = index >= 0 && index < arguments.size() ? arguments.get(index) : "";
            }
            placeholder.appendReplacement(text, Matcher.quoteReplacement(value));
        }
        return placeholder.appendTail(text).toString();
    }
}
