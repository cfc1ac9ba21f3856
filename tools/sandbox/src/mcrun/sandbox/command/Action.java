package mcrun.sandbox.command;

/** A command that has been parsed. */
@FunctionalInterface
public interface Action {
    /** Returns the command's result, or throws {@link Refusal}. */
    int run(Source source);
}
