package mcrun.proxy;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** How a backend learns who a player is. */
enum Forwarding {
    NONE,
    LEGACY,
    MODERN;

    static final String CHANNEL = "velocity:player_info";

    private static final String ALGORITHM = "HmacSHA256";
    private static final int FIRST_VERSION = 1;
    private static final int LAZY_SESSION_VERSION = 4;

    /** The host name of the handshake, behind which legacy forwarding puts the player. */
    String host(String host, Player player) {
        String id = player.id.toString().replace("-", "");
        return this == LEGACY ? String.join("\0", host, player.wire.peer(), id, "[]") : host;
    }

    /** The signed answer to a backend's request on {@link #CHANNEL}. */
    static byte[] vouch(Player player, String secret, byte[] request) {
        boolean isLazy = request.length == 1 && request[0] >= LAZY_SESSION_VERSION;
        byte[] profile = new Writer()
                .varInt(isLazy ? LAZY_SESSION_VERSION : FIRST_VERSION)
                .string(player.wire.peer())
                .uuid(player.id)
                .string(player.name)
                .varInt(0)
                .toBytes();
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), ALGORITHM));
            return new Writer().bytes(mac.doFinal(profile)).bytes(profile).toBytes();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Unable to authenticate data", e);
        }
    }
}
