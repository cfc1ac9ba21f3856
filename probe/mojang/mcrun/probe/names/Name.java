package mcrun.probe.names;

import java.util.List;

/**
 * One row of the table.
 *
 * @param id how the table and the adapters refer to it: {@code Class} or {@code Class.key}
 * @param forms what it is called in the game; the first that exists counts
 */
record Name(String id, List<Form> forms) {
    enum Kind { CLASS, NEW, METHOD, STATIC_METHOD, FIELD, STATIC_FIELD }

    /** A parameter whose type differs between games, or is not known. */
    static final String ANY_TYPE = "?";

    /**
     * @param owner the id of a class, or null in a class's own row
     * @param name of the member, or the binary name of the class
     */
    record Form(Kind kind, String owner, String name, List<String> parameters) {
        @Override
        public String toString() {
            String signature = "(" + String.join(", ", parameters) + ")";
            return switch (kind) {
                case CLASS -> name;
                case NEW -> "new " + owner + signature;
                case METHOD, STATIC_METHOD -> owner + "." + name + signature;
                case FIELD, STATIC_FIELD -> owner + "." + name;
            };
        }
    }

    String key() {
        return id.substring(id.indexOf('.') + 1);
    }

    boolean isClass() {
        return forms.getFirst().kind() == Kind.CLASS;
    }

    @Override
    public String toString() {
        return String.join(" or ", forms.stream().map(Form::toString).toList());
    }
}
