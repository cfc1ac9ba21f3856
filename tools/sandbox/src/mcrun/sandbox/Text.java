package mcrun.sandbox;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.TranslatableComponent;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** Messages that carry vanilla's translation key, and English for readers that lack it. */
public final class Text {
    private Text() {}

    /** Each {@code %s} in {@code english} stands for the next argument. */
    public static Component of(String key, String english, Object... arguments) {
        List<Component> parts = Arrays.stream(arguments).map(Text::component).toList();
        return Component.translatable().key(key).fallback(english).arguments(parts).build();
    }

    public static String plain(Component message) {
        StringBuilder text = new StringBuilder();
        if (message instanceof TextComponent literal) {
            text.append(literal.content());
        } else if (message instanceof TranslatableComponent translatable) {
            text.append(english(translatable));
        }
        message.children().forEach(child -> text.append(plain(child)));
        return text.toString();
    }

    private static String english(TranslatableComponent message) {
        String template = message.fallback() == null ? message.key() : message.fallback();
        String[] pieces = template.split("%s", message.arguments().size() + 1);
        StringBuilder text = new StringBuilder(pieces[0]);
        for (int i = 1; i < pieces.length; i++) {
            text.append(plain(message.arguments().get(i - 1).asComponent())).append(pieces[i]);
        }
        return text.toString();
    }

    private static Component component(Object value) {
        return switch (value) {
            case Component component -> component;
            case Entity entity -> name(entity);
            case ItemStack item -> bracketed(item.get(DataComponents.CUSTOM_NAME,
                    name(kind(item.material()), item.material().key())));
            default -> Component.text(value.toString());
        };
    }

    public static Component name(Entity entity) {
        if (entity instanceof Player player) {
            return Component.text(player.getUsername());
        }
        return entity.get(DataComponents.CUSTOM_NAME, name("entity", entity.getEntityType().key()));
    }

    /** The name of a block, item, entity or effect. */
    public static Component name(String kind, Key id) {
        return of(kind + ".minecraft." + id.value(), title(id));
    }

    public static Component bracketed(Component name) {
        return of("chat.square_brackets", "[%s]", name);
    }

    private static String kind(Material item) {
        return Block.fromKey(item.key()) == null ? "item" : "block";
    }

    /** The English name of most things follows from their id: oak_log is Oak Log. */
    private static String title(Key id) {
        StringJoiner title = new StringJoiner(" ");
        for (String word : id.value().split("_")) {
            title.add(Character.toUpperCase(word.charAt(0)) + word.substring(1));
        }
        return title.toString();
    }
}
