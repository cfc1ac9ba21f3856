package net.minecraft.client;

import com.mojang.blaze3d.platform.Window;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import lamps.LampScreen;
import net.minecraft.client.gui.Gui;
import net.minecraft.client.gui.screens.ChatScreen;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.gui.screens.TitleScreen;
import net.minecraft.client.gui.screens.WarningScreen;
import net.minecraft.client.gui.screens.multiplayer.JoinMultiplayerScreen;
import net.minecraft.client.gui.screens.worldselection.WorldOpenFlows;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.multiplayer.MultiPlayerGameMode;
import net.minecraft.client.player.LocalPlayer;
import net.minecraft.client.renderer.GameRenderer;
import net.minecraft.network.chat.Component;
import net.minecraft.world.entity.Entity;
import org.apache.logging.log4j.LogManager;

public final class Minecraft implements Executor {
    private static final int FRAME_MILLIS = 10;
    private static final int FRAMES_IN_A_TICK = 3;
    private static Minecraft instance;

    public final File gameDirectory;
    public final String username;
    public final Options options = new Options();
    public final GameRenderer gameRenderer = new GameRenderer();
    public final KeyboardHandler keyboardHandler = new KeyboardHandler();
    public final MouseHandler mouseHandler = new MouseHandler();
    public final Gui gui;
    /** Before 26.2, as are the getters of the overlay and the render target. */
    public volatile Screen screen;
    public boolean isOnServer;
    public LocalPlayer player;
    public ClientLevel level;
    public MultiPlayerGameMode gameMode;
    public Entity cameraEntity;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private volatile boolean running = true;

    /** It can be found long before it is whole. */
    public Minecraft(File gameDirectory, String username) throws InterruptedException {
        instance = this;
        this.gameDirectory = gameDirectory;
        this.username = username;
        LogManager.getLogger().info("Setting user: " + username);
        Thread.sleep(200);
        gui = new Gui();
    }

    public static Minecraft getInstance() {
        return instance;
    }

    public void run() throws InterruptedException {
        setScreenAndShow(new WarningScreen());
        for (int frame = 1; running; frame++) {
            for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
                task.run();
            }
            if (frame % FRAMES_IN_A_TICK == 0 && player != null) {
                tick();
            }
            gameRenderer.render(gui.screen(), mouseHandler);
            Thread.sleep(FRAME_MILLIS);
        }
        LogManager.getLogger().info("Stopping!");
        Thread.sleep(100);
    }

    private void tick() {
        if (gui.screen() == null) {
            if (options.keyMod.consumeClick()) {
                setScreenAndShow(new LampScreen());
            } else if (options.keyChat.consumeClick()) {
                setScreenAndShow(new ChatScreen());
            }
            if (!options.keyAttack.isDown()) {
                gameMode.stopDestroyBlock();
            }
        }
        player.tick();
        player.connection.tick();
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    public void stop() {
        running = false;
    }

    public void setScreenAndShow(Screen screen) {
        gui.setScreen(screen);
    }

    public void disconnectFromWorld(Component message) {
        disconnect(isOnServer ? new JoinMultiplayerScreen() : new TitleScreen());
    }

    public void disconnect(Screen next) {
        tasks.clear();
        player.connection.close();
        player = null;
        level = null;
        gameMode = null;
        isOnServer = false;
        setScreenAndShow(next);
    }

    public WorldOpenFlows createWorldOpenFlows() {
        return new WorldOpenFlows(this);
    }

    public Entity getCameraEntity() {
        return cameraEntity;
    }

    public Window getWindow() {
        return new Window();
    }

    public Object getOverlay() {
        return gui.overlay();
    }

    public BufferedImage getMainRenderTarget() {
        return gameRenderer.mainRenderTarget();
    }

    public int getFps() {
        return 1000 / FRAME_MILLIS;
    }
}
