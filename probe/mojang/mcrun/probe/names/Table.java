package mcrun.probe.names;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mcrun.probe.names.Name.Form;
import mcrun.probe.names.Name.Kind;

/** The names of one side and what needs them. probe/names/common.names explains the format. */
final class Table {
    private static final Pattern SECTION = Pattern.compile("\\[([^]]+)](.*)");
    private static final Pattern ROW = Pattern.compile("(?<or>or )?"
            + "(?<kind>class|new|(?:static )?(?:method|field)) +(?<name>[\\w.$]+)"
            + "(?:\\((?<parameters>[^)]*)\\))?(?: as (?<alias>\\w+))? *\\|.*");

    private final Map<String, Name> names = new LinkedHashMap<>();
    /** From a route or a group to the names and the groups that it needs. */
    private final Map<String, List<String>> needs = new LinkedHashMap<>();
    /** Complete once the constructor has returned. */
    private final Map<String, Set<Name>> closures = new LinkedHashMap<>();
    private List<String> section = List.of();
    private Name latest;

    /** @param side "server" or "client" */
    Table(String side) {
        read("common");
        read(side);
        needs.keySet().forEach(this::neededBy);
    }

    Collection<Name> names() {
        return names.values();
    }

    /** Null if there is no such row. */
    Name find(String id) {
        return names.get(id);
    }

    /** The routes and the groups. */
    Set<String> sections() {
        return needs.keySet();
    }

    /** All that a route, a group or a name stands for. */
    Set<Name> neededBy(String subject) {
        if (names.containsKey(subject)) {
            return Set.of(names.get(subject));
        }
        if (!needs.containsKey(subject)) {
            throw new IllegalArgumentException("the name table has no " + subject);
        }
        if (!closures.containsKey(subject)) {
            Set<Name> all = new LinkedHashSet<>();
            needs.get(subject).forEach(need -> all.addAll(neededBy(need)));
            closures.put(subject, all);
        }
        return closures.get(subject);
    }

    List<String> routesOf(Name name) {
        return needs.keySet().stream()
                .filter(section -> section.startsWith("/") && neededBy(section).contains(name))
                .sorted()
                .toList();
    }

    private void read(String file) {
        try (InputStream in = Table.class.getResourceAsStream("/names/" + file + ".names")) {
            if (in == null) {
                throw new IllegalArgumentException("there is no name table for the " + file);
            }
            section = List.of();
            new String(in.readAllBytes(), UTF_8).lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .forEach(this::readLine);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readLine(String line) {
        Matcher header = SECTION.matcher(line);
        Matcher row = ROW.matcher(line);
        if (header.matches()) {
            section = words(header.group(1));
            require(words(header.group(2)));
        } else if (line.startsWith("needs ")) {
            require(words(line.substring("needs ".length())));
        } else if (!row.matches()) {
            throw new IllegalArgumentException("malformed line in the name table: " + line);
        } else if (row.group("or") != null) {
            latest.forms().add(form(row));
        } else {
            add(form(row), row.group("alias"));
        }
    }

    private void add(Form form, String alias) {
        String key = alias != null ? alias : form.name().replaceFirst(".*[.$]", "");
        String id = form.owner() == null ? key : form.owner() + "." + key;
        latest = new Name(id, new ArrayList<>(List.of(form)));
        if (names.put(id, latest) != null) {
            throw new IllegalArgumentException(id + " stands twice in the name table");
        }
        require(List.of(id));
    }

    private void require(List<String> more) {
        for (String subject : section) {
            needs.computeIfAbsent(subject, _ -> new ArrayList<>()).addAll(more);
        }
    }

    private static Form form(Matcher row) {
        Kind kind = Kind.valueOf(row.group("kind").toUpperCase(Locale.ROOT).replace(' ', '_'));
        String name = row.group("name");
        List<String> parameters = words(row.group("parameters"));
        int dot = name.lastIndexOf('.');
        return switch (kind) {
            case CLASS -> new Form(kind, null, name, parameters);
            case NEW -> new Form(kind, name, "new", parameters);
            default -> new Form(kind, name.substring(0, dot), name.substring(dot + 1), parameters);
        };
    }

    private static List<String> words(String text) {
        return text == null || text.isBlank() ? List.of() : List.of(text.strip().split("[, ]+"));
    }
}
