package mcrun.proxy;

/** The numbers of the few packets that a proxy looks into. Only those of play differ by version. */
record Ids(
        int protocol,
        int keepAlive,
        int joinGame,
        int systemChat,
        int startConfiguration,
        int command,
        int playSettings,
        int acknowledgeConfiguration,
        int keepAliveAnswer) {

    static final int V1_21_11 = 774;
    static final int V26_1 = 775;
    static final int V26_2 = 776;
    static final String VERSIONS = "1.21.11-26.2";

    /** From a server, in login. */
    static final int LOGIN_KICK = 0;
    static final int ENCRYPTION_REQUEST = 1;
    static final int LOGIN_SUCCESS = 2;
    static final int SET_COMPRESSION = 3;
    static final int LOGIN_QUERY = 4;

    /** From a client, in login. */
    static final int LOGIN_START = 0;
    static final int LOGIN_ANSWER = 2;
    static final int LOGIN_ACKNOWLEDGED = 3;

    /** From a server, in configuration. */
    static final int CONFIGURATION_KICK = 2;

    /** From a client, in configuration. */
    static final int SETTINGS = 0;
    static final int COOKIE = 1;
    static final int CLIENT_PLUGIN_MESSAGE = 2;
    static final int PONG = 5;
    static final int PACK_STATUS = 6;
    static final int KNOWN_PACKS = 7;
    static final int DIALOG_CLICK = 8;
    static final int ACCEPT_CONDUCT = 9;

    /** From either, in configuration. */
    static final int FINISH_CONFIGURATION = 3;
    static final int CONFIGURATION_KEEP_ALIVE = 4;

    /** From a server, in play. */
    static final int BUNDLE_DELIMITER = 0x00;
    static final int PLUGIN_MESSAGE = 0x18;
    static final int KICK = 0x20;

    /** Null for a version that the stand-in does not speak. */
    static Ids of(int protocol) {
        return switch (protocol) {
            case V1_21_11 -> new Ids(protocol, 0x2B, 0x30, 0x77, 0x74, 0x06, 0x0D, 0x0F, 0x1B);
            case V26_1, V26_2 -> new Ids(protocol, 0x2C, 0x31, 0x79, 0x76, 0x07, 0x0E, 0x10, 0x1C);
            default -> null;
        };
    }
}
