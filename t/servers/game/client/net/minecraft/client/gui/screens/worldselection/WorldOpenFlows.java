package net.minecraft.client.gui.screens.worldselection;

import java.io.File;
import java.util.function.Function;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.BackupConfirmScreen;
import net.minecraft.client.gui.screens.LevelLoadingScreen;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.multiplayer.ClientPacketListener;
import net.minecraft.client.multiplayer.MultiPlayerGameMode;
import net.minecraft.client.player.LocalPlayer;
import net.minecraft.client.server.IntegratedServer;
import net.minecraft.core.HolderLookup;
import net.minecraft.server.MinecraftServer;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.LevelSettings;
import net.minecraft.world.level.levelgen.WorldOptions;
import org.apache.logging.log4j.LogManager;

public record WorldOpenFlows(Minecraft minecraft) {
    public void createFreshLevel(String id, LevelSettings settings, WorldOptions options,
            Function<HolderLookup.Provider, String> dimensions, Screen parent) {
        LogManager.getLogger().info("Creating " + dimensions.apply(null) + " world " + id);
        new File(minecraft.gameDirectory, "saves/" + id).mkdirs();
        load(settings.gameType());
    }

    public void openWorld(String id, Runnable onCancel) {
        minecraft.setScreenAndShow(new BackupConfirmScreen(backsUp -> {
            LogManager.getLogger()
                    .info("Opening " + id + (backsUp ? " with" : " without") + " backup");
            load(GameType.SURVIVAL);
        }));
    }

    public void load(GameType mode) {
        minecraft.setScreenAndShow(new LevelLoadingScreen());
        IntegratedServer server = MinecraftServer.spin(_ -> new IntegratedServer());
        minecraft.level = new ClientLevel();
        ClientPacketListener connection = new ClientPacketListener(server);
        minecraft.gameMode = new MultiPlayerGameMode(connection);
        minecraft.player = new LocalPlayer(minecraft.level, connection);
        minecraft.cameraEntity = minecraft.player;
        server.execute(() -> server.admit(minecraft.username, mode));
    }
}
