package mcrun.probe.names;

import java.util.List;
import mcrun.probe.names.Name.Kind;

/** What one class declares, as a running game or a class file shows it. */
record Shape(String name, List<String> supertypes, List<Member> members) {
    /** @param handle what reflection gives or an {@link Unlisted}; from a file, the descriptor */
    record Member(Kind kind, String name, List<String> parameters, Object handle) {}

    /** Where classes come from. */
    interface Source {
        /** Null if there is no class of that binary name. */
        Shape find(String name);
    }
}
