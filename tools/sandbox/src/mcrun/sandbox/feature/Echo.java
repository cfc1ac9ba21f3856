package mcrun.sandbox.feature;

import java.io.IOException;
import mcrun.sandbox.Log;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.EndBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.adventure.MinestomAdventure;
import net.minestom.server.event.player.PlayerCustomClickEvent;
import net.minestom.server.event.player.PlayerPluginMessageEvent;

/** What plugins hear from a client besides commands: a channel's messages and dialogs' buttons. */
public final class Echo {
    private static final String CHANNEL = "sandbox:echo";

    private Echo() {}

    public static void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerPluginMessageEvent.class, Echo::sendBack)
                .addListener(PlayerCustomClickEvent.class, Echo::logClick);
    }

    private static void sendBack(PlayerPluginMessageEvent event) {
        if (event.getIdentifier().equals(CHANNEL)) {
            event.getPlayer().sendPluginMessage(CHANNEL, event.getMessage());
        }
    }

    private static void logClick(PlayerCustomClickEvent event) {
        String line = event.getPlayer().getUsername() + " clicked " + event.getKey().asString();
        try {
            BinaryTag payload = event.getPayload();
            Log.info(payload == null || payload instanceof EndBinaryTag
                    ? line
                    : line + " " + MinestomAdventure.tagStringIO().asString(payload));
        } catch (IOException e) {
            Log.error(line, e);
        }
    }
}
