package mcrun.probe.client;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import mcrun.probe.names.Names;
import mcrun.probe.names.Ref;

/**
 * Gives stacks one name if the game takes them for the same item with the same components. That
 * covers a mod's components too, which no description of ours could. A name is never used again, so
 * one that was forgotten makes two stacks differ, and never alike.
 */
final class Variants {
    private static final int MOST_REMEMBERED = 1024;

    private record Variant(Ref sample, String name) {}

    private final Names names;
    /** The one that was seen last comes first. */
    private final Deque<Variant> known = new ArrayDeque<>();

    Variants(Names names) {
        this.names = names;
    }

    /** Null if the game lacks the names for it. */
    String of(Ref stack) {
        if (!names.has("variants")) {
            return null;
        }
        Ref type = names.type("ItemStack");
        Variant variant = known.stream()
                .filter(each -> type.call("isSameItemSameComponents", each.sample(), stack).bool())
                .findFirst()
                .orElseGet(() -> new Variant(stack.call("copy"), UUID.randomUUID().toString()));
        known.removeIf(each -> each == variant);
        known.addFirst(variant);
        if (known.size() > MOST_REMEMBERED) {
            known.removeLast();
        }
        return variant.name();
    }
}
