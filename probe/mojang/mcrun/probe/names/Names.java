package mcrun.probe.names;

import java.lang.reflect.AccessibleObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Routes;
import mcrun.probe.names.Name.Kind;
import mcrun.probe.names.Resolver.Found;

/** The way into a running game. Only what stands in the name table can be reached through it. */
public final class Names {
    private record Use(Class<?> receiver, boolean onClass, String key) {}

    private final Map<Use, AccessibleObject> members = new ConcurrentHashMap<>();
    private final Table table;
    private final LoadedClasses classes;
    private final Resolver resolver;

    /**
     * @param side "server" or "client"
     * @param loader that of the game's classes
     */
    public Names(String side, ClassLoader loader) {
        table = new Table(side);
        classes = new LoadedClasses(loader);
        resolver = new Resolver(table, classes);
    }

    public Ref of(Object value) {
        return new Ref(this, value, false);
    }

    /** A class, for its constructors and static members. */
    public Ref type(String id) {
        return new Ref(this, classOf(id), true);
    }

    /** Whether the game has all of a route, a group or a name such as {@code Entity.getId}. */
    public boolean has(String subject) {
        return resolver.missing(subject).isEmpty();
    }

    /** Throws the 501 that names what the game lacks of a route, a group or a name. */
    public void require(String subject) {
        if (!has(subject)) {
            throw new ApiError(Code.UNSUPPORTED, lack(subject));
        }
    }

    /** How many arguments the form of a name takes that this game has. */
    public int arity(String id) {
        require(id);
        return resolver.resolve(table.find(id)).orElseThrow().member().parameters().size();
    }

    /** Withdraws each route of the table for which a name is missing. */
    public void withdrawBroken(Routes routes) {
        for (String path : table.sections()) {
            if (path.startsWith("/") && !has(path)) {
                routes.unsupported(lack(path), path);
            }
        }
    }

    Class<?> classOf(String id) {
        require(id);
        return classes.load(resolver.resolve(table.find(id)).orElseThrow().owner());
    }

    AccessibleObject member(Class<?> receiver, boolean onClass, String key) {
        return members.computeIfAbsent(new Use(receiver, onClass, key), this::choose);
    }

    /** Of the rows with the key, the one whose owner is nearest to the receiver's class. */
    private AccessibleObject choose(Use use) {
        Name chosen = null;
        Class<?> nearest = null;
        for (Name name : table.names()) {
            Class<?> owner = !name.isClass() && name.key().equals(use.key()) ? ownerOf(name) : null;
            if (owner != null && owner.isAssignableFrom(use.receiver())
                    && isOnClass(name) == use.onClass()
                    && (nearest == null || nearest.isAssignableFrom(owner))) {
                chosen = name;
                nearest = owner;
            }
        }
        if (chosen == null) {
            throw new IllegalArgumentException(
                    "the name table has no " + use.key() + " for " + use.receiver().getName());
        }
        require(chosen.id());
        AccessibleObject handle = resolver.resolve(chosen).orElseThrow().member().handle();
        if (!handle.trySetAccessible()) {
            throw new ApiError(Code.UNSUPPORTED, "this game keeps " + chosen + " out of reach");
        }
        return handle;
    }

    private Class<?> ownerOf(Name name) {
        Optional<Found> found = resolver.resolve(name)
                .or(() -> resolver.resolve(table.find(name.forms().getFirst().owner())));
        return found.map(it -> classes.load(it.owner())).orElse(null);
    }

    private static boolean isOnClass(Name name) {
        return !List.of(Kind.METHOD, Kind.FIELD).contains(name.forms().getFirst().kind());
    }

    private String lack(String subject) {
        return resolver.missing(subject).stream()
                .map(Name::toString)
                .collect(Collectors.joining("; ", "this game lacks ", ""));
    }
}
