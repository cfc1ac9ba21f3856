package net.minecraft.server;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import net.minecraft.commands.CommandSource;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.core.RegistryAccess;
import net.minecraft.network.chat.Component;
import net.minecraft.server.commands.SomeCommands;
import net.minecraft.server.commands.SuiteCommands;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.players.PlayerList;
import net.minecraft.world.item.crafting.RecipeManager;
import net.minecraft.world.level.storage.WorldData;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

public class MinecraftServer implements Executor, CommandSource {
    /** A mod may give its thread another. */
    public static final String NAME = System.getProperty("thread", "Server thread");
    private static final Logger LOGGER = LogManager.getLogger();
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    public int lagMillis;

    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final List<Runnable> tickables = new ArrayList<>();
    private final long[] tickTimesNanos = new long[100];
    private final ServerTickRateManager tickRateManager = new ServerTickRateManager();
    private final PlayerList playerList = new PlayerList();
    private final Commands commands = new Commands();
    private final List<ServerLevel> levels = new ArrayList<>();
    private volatile boolean running = true;
    private volatile boolean isReady;
    private int tickCount;

    public static <S extends MinecraftServer> S spin(Function<Thread, S> factory) {
        AtomicReference<S> reference = new AtomicReference<>();
        Runnable task = () -> reference.get().runServer();
        // What a mod might make of it.
        Thread thread = new Thread(switch (System.getProperty("task", "")) {
            case "wrapped" -> task::run;
            case "hidden" -> new FutureTask<>(task, null);
            default -> task;
        }, NAME);
        reference.set(factory.apply(thread));
        thread.start();
        return reference.get();
    }

    protected void runServer() {
        levels.addAll(List.of(new ServerLevel("overworld"), new ServerLevel("the_nether")));
        new SomeCommands(this).register(commands);
        new SuiteCommands(this).register(commands);
        LOGGER.info("Done (0.1s)! For help, type \"help\"");
        try {
            while (running) {
                long began = System.nanoTime();
                tickServer();
                tickTimesNanos[tickCount % 100] = System.nanoTime() - began;
                runTasksUntil(tickRateManager.sprintTicks > 0 ? began : began + TICK_NANOS);
                isReady = true;
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        LOGGER.info("Stopping server");
    }

    private void tickServer() throws InterruptedException {
        tickCount++;
        if (!tickRateManager.frozen || tickRateManager.steps + tickRateManager.sprintTicks > 0) {
            overworld().gameTime++;
            tickRateManager.steps = Math.max(0, tickRateManager.steps - 1);
            tickRateManager.sprintTicks = Math.max(0, tickRateManager.sprintTicks - 1);
        }
        Thread.sleep(lagMillis);
        lagMillis = 0;
        tickables.forEach(Runnable::run);
    }

    private void runTasksUntil(long end) throws InterruptedException {
        Runnable task;
        while ((task = tasks.poll(end - System.nanoTime(), TimeUnit.NANOSECONDS)) != null) {
            task.run();
        }
    }

    @Override
    public void execute(Runnable task) {
        if (running) {
            tasks.add(task);
        } else {
            task.run();
        }
    }

    public int halt() {
        running = false;
        return 1;
    }

    public boolean isReady() {
        return isReady;
    }

    public int getTickCount() {
        return tickCount;
    }

    public long[] getTickTimesNanos() {
        return tickTimesNanos;
    }

    public ServerTickRateManager tickRateManager() {
        return tickRateManager;
    }

    public ServerLevel overworld() {
        return levels.getFirst();
    }

    public Iterable<ServerLevel> getAllLevels() {
        return levels;
    }

    public PlayerList getPlayerList() {
        return playerList;
    }

    public WorldData getWorldData() {
        return () -> "world";
    }

    public RegistryAccess registryAccess() {
        return new RegistryAccess() {};
    }

    public RecipeManager getRecipeManager() {
        return new RecipeManager();
    }

    public Commands getCommands() {
        return commands;
    }

    public CommandSourceStack createCommandSourceStack() {
        return new CommandSourceStack(this, overworld(), (_, _) -> {});
    }

    @Override
    public void sendSystemMessage(Component message) {
        LOGGER.info(message.getString());
    }

    @Override
    public boolean acceptsSuccess() {
        return true;
    }

    @Override
    public boolean acceptsFailure() {
        return true;
    }

    @Override
    public boolean shouldInformAdmins() {
        return true;
    }
}
