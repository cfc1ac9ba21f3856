package mcrun.sandbox.command;

import java.util.List;
import mcrun.sandbox.Players;
import mcrun.sandbox.Save;
import mcrun.sandbox.Shutdown;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.network.packet.server.common.TransferPacket;
import net.minestom.server.timer.TaskSchedule;

/** op, deop, kick, transfer, list, save-all, stop and crash. */
final class AdminCommands {
    private final Players players;
    private final Save save;

    AdminCommands(Players players, Save save) {
        this.players = players;
        this.save = save;
    }

    void register(Commands commands) {
        commands.forOperators("op <targets>", this::op);
        commands.forOperators("deop <targets>", this::deop);
        commands.forOperators("kick <targets> [<reason>]", AdminCommands::kick);
        commands.forOperators("transfer <hostname> <port> <players>", AdminCommands::transfer);
        commands.forEveryone("list [uuids]", this::list);
        commands.forOperators("save-all [flush]", this::saveAll);
        commands.forOperators("stop", _ -> this::stop);
        commands.forOperators("crash [<ticks>]", AdminCommands::crash);
    }

    private Action op(Input input) {
        Names names = names(input);
        return source -> {
            List<String> changed = setOperators(names.of(source), true);
            if (changed.isEmpty()) {
                throw new Refusal(
                        "commands.op.failed", "Nothing changed. The player already is an operator");
            }
            changed.forEach(name ->
                    source.report("commands.op.success", "Made %s a server operator", name));
            return changed.size();
        };
    }

    private Action deop(Input input) {
        Names names = names(input);
        return source -> {
            List<String> changed = setOperators(names.of(source), false);
            if (changed.isEmpty()) {
                throw new Refusal(
                        "commands.deop.failed", "Nothing changed. The player is not an operator");
            }
            changed.forEach(name -> source.report(
                    "commands.deop.success", "Made %s no longer a server operator", name));
            return changed.size();
        };
    }

    private List<String> setOperators(List<String> names, boolean operator) {
        return names.stream().filter(name -> players.setOperator(name, operator)).toList();
    }

    /** Unlike other targets, a plain name need not be online. */
    private interface Names {
        List<String> of(Source source);
    }

    private static Names names(Input input) {
        String word = input.word();
        if (!word.startsWith("@")) {
            return _ -> List.of(word);
        }
        Selector targets = Selector.parse(input, word);
        return source -> targets.players(source).stream().map(Player::getUsername).toList();
    }

    private static Action kick(Input input) {
        Selector targets = Selector.parse(input);
        Component reason = input.hasMore()
                ? Component.text(input.rest())
                : Text.of("multiplayer.disconnect.kicked", "Kicked by an operator");
        return source -> {
            List<Player> kicked = targets.players(source);
            for (Player player : kicked) {
                player.kick(reason);
                source.report("commands.kick.success", "Kicked %s: %s", player, reason);
            }
            return kicked.size();
        };
    }

    private static Action transfer(Input input) {
        TransferPacket order = new TransferPacket(input.word(), input.integer(1, 0xFFFF));
        Selector targets = Selector.parse(input);
        return source -> {
            List<Player> sent = targets.players(source);
            for (Player player : sent) {
                player.sendPacket(order);
                source.report("commands.transfer.success.single", "Transferring %s to %s:%s",
                        player, order.host(), order.port());
            }
            return sent.size();
        };
    }

    private Action list(Input input) {
        boolean withIds = input.skip("uuids");
        return source -> {
            List<String> names = Players.online().stream()
                    .map(each -> each.getUsername() + (withIds ? " (" + each.getUuid() + ")" : ""))
                    .toList();
            source.reply("commands.list.players", "There are %s of a max of %s players online: %s",
                    names.size(), players.capacity(), String.join(", ", names));
            return names.size();
        };
    }

    private Action saveAll(Input input) {
        input.skip("flush");
        return source -> {
            source.reply("commands.save.saving", "Saving the game (this may take a moment!)");
            if (!save.write()) {
                throw new Refusal("commands.save.failed",
                        "Unable to save the game (is there enough disk space?)");
            }
            source.report("commands.save.success", "Saved the game");
            return 1;
        };
    }

    private int stop(Source source) {
        source.report("commands.stop.stopping", "Stopping the server");
        // Not at once, so that the feedback reaches whoever asked.
        later(2, () -> Shutdown.stop(save));
        return 1;
    }

    private static Action crash(Input input) {
        int ticks = input.hasMore() ? input.integer(0) : 0;
        return source -> {
            if (ticks == 0) {
                Shutdown.crash();
            }
            later(ticks, Shutdown::crash);
            source.report("sandbox.crash.scheduled", "Crashing in %s tick(s)", ticks);
            return 1;
        };
    }

    private static void later(int ticks, Runnable task) {
        MinecraftServer.getSchedulerManager()
                .scheduleTask(task, TaskSchedule.tick(ticks), TaskSchedule.stop());
    }
}
