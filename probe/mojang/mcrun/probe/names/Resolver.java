package mcrun.probe.names;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import mcrun.probe.names.Name.Form;
import mcrun.probe.names.Name.Kind;
import mcrun.probe.names.Shape.Member;

/** Finds the table's names in a game, by the same rules whether it runs or lies in a jar. */
final class Resolver {
    /** @param member null for a class */
    record Found(String owner, Member member) {}

    private final Map<String, Optional<Shape>> shapes = new HashMap<>();
    private final Map<String, Optional<Found>> results = new HashMap<>();
    private final Table table;
    private final Shape.Source source;

    Resolver(Table table, Shape.Source source) {
        this.table = table;
        this.source = source;
    }

    synchronized Optional<Found> resolve(Name name) {
        if (!results.containsKey(name.id())) {
            results.put(name.id(),
                    name.forms().stream().flatMap(form -> resolve(form).stream()).findFirst());
        }
        return results.get(name.id());
    }

    /** The names that a route, a group or a name needs and the game lacks. */
    List<Name> missing(String subject) {
        return table.neededBy(subject).stream().filter(name -> resolve(name).isEmpty()).toList();
    }

    private Optional<Found> resolve(Form form) {
        if (form.kind() == Kind.CLASS) {
            return shape(form.name()).map(shape -> new Found(shape.name(), null));
        }
        Name owner = table.find(form.owner());
        if (owner == null) {
            throw new IllegalArgumentException("the name table has no class " + form.owner());
        }
        return resolve(owner).flatMap(type ->
                search(type.owner(), form).map(member -> new Found(type.owner(), member)));
    }

    private Optional<Member> search(String className, Form form) {
        Shape shape = shape(className).orElse(null);
        if (shape == null) {
            return Optional.empty();
        }
        List<Member> fitting = shape.members().stream().filter(it -> fits(it, form)).toList();
        if (!fitting.isEmpty()) {
            // To choose between overloads would be to guess.
            boolean isClear = fitting.stream().map(Member::parameters).distinct().count() == 1;
            return isClear ? Optional.of(fitting.getFirst()) : Optional.empty();
        }
        return form.kind() == Kind.NEW ? Optional.empty() : shape.supertypes().stream()
                .flatMap(supertype -> search(supertype, form).stream())
                .findFirst();
    }

    private static boolean fits(Member member, Form form) {
        List<String> wanted = form.parameters();
        return member.kind() == form.kind()
                && member.name().equals(form.name())
                && member.parameters().size() == wanted.size()
                && IntStream.range(0, wanted.size())
                        .allMatch(i -> isType(member.parameters().get(i), wanted.get(i)));
    }

    /** The table gives the type of a parameter by its simple name. */
    private static boolean isType(String actual, String wanted) {
        return wanted.equals(Name.ANY_TYPE) || actual.equals(wanted)
                || actual.endsWith("." + wanted) || actual.endsWith("$" + wanted);
    }

    private Optional<Shape> shape(String className) {
        return shapes.computeIfAbsent(className, name -> Optional.ofNullable(source.find(name)));
    }
}
