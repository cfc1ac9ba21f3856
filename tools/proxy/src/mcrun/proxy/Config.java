package mcrun.proxy;

import com.electronwill.nightconfig.core.UnmodifiableConfig;
import com.electronwill.nightconfig.toml.TomlParser;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The keys of velocity.toml that the stand-in honours, with Velocity's defaults and checks. */
record Config(
        InetSocketAddress bind,
        Forwarding forwarding,
        String secret,
        Map<String, InetSocketAddress> servers,
        List<String> attemptOrder,
        int compressionThreshold,
        int connectionTimeout,
        int readTimeout,
        boolean acceptsTransfers,
        boolean failsOver) {

    static Config read(Path path) throws IOException {
        UnmodifiableConfig file = new TomlParser().parse(Files.readString(path));
        refuseWhatIsNotBuilt(file);
        Forwarding forwarding = file.getEnumOrElse("player-info-forwarding-mode", Forwarding.NONE);
        String secret = System.getenv().getOrDefault("VELOCITY_FORWARDING_SECRET", "");
        if (secret.isEmpty()) {
            String name = file.getOrElse("forwarding-secret-file", "forwarding.secret");
            secret = String.join("", Files.readAllLines(Path.of(name)));
        }
        Config config = new Config(
                address(file.getOrElse("bind", "127.0.0.1:25565")),
                forwarding,
                secret,
                servers(file.get("servers")),
                file.getOrElse("servers.try", List.of("lobby")),
                file.getIntOrElse("advanced.compression-threshold", 256),
                file.getIntOrElse("advanced.connection-timeout", 5000),
                file.getIntOrElse("advanced.read-timeout", 30000),
                file.getOrElse("advanced.accepts-transfers", false),
                file.getOrElse("advanced.failover-on-unexpected-server-disconnect", true));
        config.checkNames(file.get("forced-hosts"));
        return config;
    }

    /** Velocity has each of these on unless it is told otherwise. */
    private static void refuseWhatIsNotBuilt(UnmodifiableConfig file) {
        if (file.getOrElse("online-mode", true)) {
            throw new IllegalArgumentException("the stand-in needs online-mode = false");
        } else if (file.getIntOrElse("advanced.login-ratelimit", 3000) != 0) {
            throw new IllegalArgumentException("the stand-in needs login-ratelimit = 0");
        }
    }

    private static Map<String, InetSocketAddress> servers(UnmodifiableConfig section) {
        Map<String, InetSocketAddress> servers = new TreeMap<>();
        for (UnmodifiableConfig.Entry entry : section.entrySet()) {
            if (entry.getValue() instanceof String address) {
                servers.put(entry.getKey().toLowerCase(Locale.ROOT), address(address));
            } else if (!entry.getKey().equals("try")) {
                throw new IllegalArgumentException(entry.getKey() + " is not a string");
            }
        }
        return servers;
    }

    private void checkNames(UnmodifiableConfig forcedHosts) {
        if (forcedHosts == null) {
            throw new IllegalArgumentException("without [forced-hosts], the examples' are taken");
        }
        List<String> names = new ArrayList<>(attemptOrder);
        forcedHosts.entrySet().forEach(entry -> names.addAll(entry.<List<String>>getValue()));
        for (String name : names) {
            if (find(name) == null) {
                throw new IllegalArgumentException("the server " + name + " is not registered");
            }
        }
    }

    /** The name under which a server is registered, or null. */
    String find(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        return servers.containsKey(key) ? key : null;
    }

    private static InetSocketAddress address(String text) {
        int colon = text.lastIndexOf(':');
        return new InetSocketAddress(
                text.substring(0, colon), Integer.parseInt(text.substring(colon + 1)));
    }
}
