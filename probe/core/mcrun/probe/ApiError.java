package mcrun.probe;

import java.util.Map;

/** A reply other than 200. */
public final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The values of {@code error.code}. */
    public enum Code {
        BAD_REQUEST(400),
        GAMEMODE_MISMATCH(400),
        UNAUTHORIZED(401),
        FORBIDDEN(403),
        UNKNOWN_ROUTE(404),
        PLAYER_NOT_FOUND(404),
        TARGET_NOT_FOUND(404),
        METHOD_NOT_ALLOWED(405),
        REFUSED(409),
        TOO_LARGE(413),
        INTERNAL(500),
        UNSUPPORTED(501),
        NOT_READY(503),
        BUSY(503),
        TIMEOUT(504);

        final int status;

        Code(int status) {
            this.status = status;
        }
    }

    private final Code code;

    public ApiError(Code code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public static ApiError badRequest(String message) {
        return new ApiError(Code.BAD_REQUEST, message);
    }

    public static ApiError targetNotFound(String message) {
        return new ApiError(Code.TARGET_NOT_FOUND, message);
    }

    /** Turns a fault in the probe or the game into a reply that says where it arose. */
    static ApiError of(Throwable fault) {
        if (fault instanceof ApiError error) {
            return error;
        }
        StackTraceElement[] stack = fault.getStackTrace();
        return new ApiError(Code.INTERNAL, fault + (stack.length > 0 ? " at " + stack[0] : ""));
    }

    int status() {
        return code.status;
    }

    Map<String, Object> toJson() {
        return Json.object("code", code.name(), "message", getMessage());
    }
}
