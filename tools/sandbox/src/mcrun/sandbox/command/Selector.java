package mcrun.sandbox.command;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import mcrun.sandbox.Players;
import mcrun.sandbox.Text;
import net.minestom.server.MinecraftServer;
import net.minestom.server.collision.BoundingBox;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.tag.Tag;

/** The targets of a command: a player's name, a UUID, or {@code @a @e @n @p @r @s[options]}. */
final class Selector {
    /** The labels that {@code summon} gives and the {@code tag} option looks for. */
    static final Tag<List<String>> LABELS = Tag.String("Tags").list().defaultValue(List.of());

    private static final Set<String> SORTS = Set.of("nearest", "furthest", "random", "arbitrary");

    private final Input input;
    /** Each is given an entity and the point from which distances are measured. */
    private final List<BiPredicate<Entity, Point>> filters = new ArrayList<>();
    /** The options x, y, z, dx, dy and dz. */
    private final Map<String, Double> place = new HashMap<>();
    private boolean selfOnly;
    private boolean sameWorldOnly;
    private String sort = "arbitrary";
    private int limit = Integer.MAX_VALUE;

    private Selector(Input input) {
        this.input = input;
    }

    static Selector parse(Input input) {
        input.suggest(() -> Players.online().stream().map(Player::getUsername));
        return parse(input, input.word());
    }

    static Selector parse(Input input, String word) {
        Selector selector = new Selector(input);
        if (!word.startsWith("@")) {
            selector.limit = 1;
            selector.require(entity -> word.equalsIgnoreCase(entity.getUuid().toString())
                    || entity instanceof Player player
                            && word.equalsIgnoreCase(player.getUsername()));
            return selector;
        }
        if (!input.source().isOperator()) {
            throw input.error("argument.entity.selector.not_allowed", "Selector not allowed");
        }
        int optionsStart = word.contains("[") ? word.indexOf('[') : word.length();
        selector.readKind(word.substring(0, optionsStart));
        selector.readOptions(word.substring(optionsStart));
        return selector;
    }

    static Selector parseSingle(Input input) {
        Selector selector = parse(input);
        if (selector.limit > 1) {
            throw input.error("argument.entity.toomany",
                    "Only one entity is allowed, but the provided selector allows more than one");
        }
        return selector;
    }

    /** Names as scores and teams hold them: any word, or those of a selector's matches. */
    static Function<Source, List<String>> parseHolders(Input input) {
        if (!input.peek().startsWith("@")) {
            List<String> name = List.of(input.word());
            return _ -> name;
        }
        Selector selector = parse(input);
        return source -> selector.entities(source).stream()
                .map(entity -> entity instanceof Player player
                        ? player.getUsername()
                        : entity.getUuid().toString())
                .toList();
    }

    /** The targets that follow, or whoever runs the command if none do. */
    static Selector parseOrSelf(Input input) {
        return input.hasMore() ? parse(input) : self(input);
    }

    static Selector self(Input input) {
        Selector selector = new Selector(input);
        selector.readKind("@s");
        return selector;
    }

    /** The matches, of which there must be at least one. */
    List<Entity> entities(Source source) {
        List<Entity> found = find(source);
        if (found.isEmpty()) {
            throw new Refusal("argument.entity.notfound.entity", "No entity was found");
        }
        return found;
    }

    List<Player> players(Source source) {
        List<Player> found = find(source).stream()
                .filter(Player.class::isInstance).map(Player.class::cast).toList();
        if (found.isEmpty()) {
            throw new Refusal("argument.entity.notfound.player", "No player was found");
        }
        return found;
    }

    List<Entity> find(Source source) {
        Point origin = vector("", source.position());
        List<Entity> found = candidates(source);
        found.removeIf(entity -> sameWorldOnly && entity.getInstance() != source.world());
        found.removeIf(entity -> !filters.stream().allMatch(test -> test.test(entity, origin)));
        Comparator<Entity> byDistance =
                Comparator.comparingDouble(entity -> entity.getPosition().distance(origin));
        switch (sort) {
            case "nearest" -> found.sort(byDistance);
            case "furthest" -> found.sort(byDistance.reversed());
            case "random" -> Collections.shuffle(found);
            default -> found.sort(Comparator.comparingInt(Entity::getEntityId));
        }
        return found.subList(0, Math.min(limit, found.size()));
    }

    private List<Entity> candidates(Source source) {
        List<Entity> candidates = new ArrayList<>();
        if (!selfOnly) {
            MinecraftServer.getInstanceManager().getInstances()
                    .forEach(world -> candidates.addAll(world.getEntities()));
            // A player who has just been kicked stays in the world until the next tick.
            candidates.removeIf(entity -> entity instanceof Player player && !player.isOnline());
        } else if (source.entity() != null) {
            candidates.add(source.entity());
        }
        return candidates;
    }

    private void readKind(String kind) {
        switch (kind) {
            case "@a", "@p", "@r" -> require(Player.class::isInstance);
            case "@e", "@n" -> require(e -> !(e instanceof LivingEntity living && living.isDead()));
            case "@s" -> selfOnly = true;
            default -> throw input.error(
                    "argument.entity.selector.unknown", "Unknown selector type '%s'", kind);
        }
        if (!kind.equals("@a") && !kind.equals("@e")) {
            limit = 1;
            sort = kind.equals("@r") ? "random" : "nearest";
        }
    }

    private void readOptions(String list) {
        if (list.isEmpty()) {
            return;
        }
        if (!list.endsWith("]")) {
            throw input.error("argument.entity.options.unterminated", "Expected end of options");
        }
        String options = list.substring(1, list.length() - 1);
        for (int at = 0; at < options.length(); ) {
            int end = Input.endOfPiece(options, at, ',');
            String[] sides = options.substring(at, end).split("=", 2);
            if (sides.length < 2) {
                throw input.error("argument.entity.options.valueless",
                        "Expected value for option '%s'", sides[0]);
            }
            readOption(sides[0].strip(), sides[1].strip());
            at = end + 1;
        }
        if (place.keySet().stream().anyMatch(name -> name.startsWith("d"))) {
            filters.add(this::touchesBox);
        }
    }

    private void readOption(String name, String value) {
        switch (name) {
            case "x", "y", "z", "dx", "dy", "dz" -> {
                place.put(name, input.toDouble(value));
                sameWorldOnly = true;
            }
            case "distance" -> readDistance(value);
            case "limit" -> {
                limit = input.toInteger(value);
                if (limit < 1) {
                    throw input.error(
                            "argument.entity.options.limit.toosmall", "Limit must be at least 1");
                }
            }
            case "sort" -> {
                if (!SORTS.contains(value)) {
                    throw input.error("argument.entity.options.sort.irreversible",
                            "Invalid or unknown sort type '%s'", value);
                }
                sort = value;
            }
            default -> require(value.startsWith("!")
                    ? trait(name, value.substring(1)).negate()
                    : trait(name, value));
        }
    }

    /** The options that can be negated. */
    private Predicate<Entity> trait(String name, String quotable) {
        String value = quotable.replaceFirst("^\"(.*)\"$", "$1");
        return switch (name) {
            case "name" -> entity -> Text.plain(Text.name(entity)).equals(value);
            case "tag" -> entity -> value.isEmpty()
                    ? entity.getTag(LABELS).isEmpty()
                    : entity.getTag(LABELS).contains(value);
            case "gamemode" -> {
                var mode = PlayerCommands.gameMode(input, value);
                require(Player.class::isInstance);
                yield entity -> entity instanceof Player player && player.getGameMode() == mode;
            }
            case "type" -> {
                EntityType type = EntityType.fromKey(input.toId(value));
                if (type == null) {
                    throw input.error("argument.entity.options.type.invalid",
                            "Invalid or unknown entity type '%s'", value);
                }
                yield entity -> entity.getEntityType() == type;
            }
            default -> throw input.error(
                    "argument.entity.options.unknown", "Unknown option '%s'", name);
        };
    }

    private void readDistance(String range) {
        String[] ends = range.split("\\.\\.", 2);
        String upper = ends[ends.length - 1];
        double min = ends[0].isEmpty() ? 0 : input.toDouble(ends[0]);
        double max = upper.isEmpty() ? Double.MAX_VALUE : input.toDouble(upper);
        sameWorldOnly = true;
        filters.add((entity, origin) -> {
            double distance = entity.getPosition().distance(origin);
            return distance >= min && distance <= max;
        });
    }

    /** As in vanilla, the box reaches one block past its far corner. */
    private boolean touchesBox(Entity entity, Point origin) {
        Vec size = vector("d", Vec.ZERO);
        BoundingBox box = new BoundingBox(size.min(0), size.max(0).add(1));
        return box.intersectEntity(origin, entity);
    }

    private Vec vector(String prefix, Point fallback) {
        return new Vec(place.getOrDefault(prefix + "x", fallback.x()),
                place.getOrDefault(prefix + "y", fallback.y()),
                place.getOrDefault(prefix + "z", fallback.z()));
    }

    private void require(Predicate<Entity> test) {
        filters.add((entity, _) -> test.test(entity));
    }
}
