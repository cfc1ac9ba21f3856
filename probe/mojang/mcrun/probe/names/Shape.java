package mcrun.probe.names;

import java.lang.reflect.AccessibleObject;
import java.util.List;
import mcrun.probe.names.Name.Kind;

/** What one class declares, as a running game or a class file shows it. */
record Shape(String name, List<String> supertypes, List<Member> members) {
    /** @param handle null for a member of a class file */
    record Member(Kind kind, String name, List<String> parameters, AccessibleObject handle) {}

    /** Where classes come from. */
    interface Source {
        /** Null if there is no class of that binary name. */
        Shape find(String name);
    }
}
