package mcrun.sandbox.command;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import mcrun.sandbox.Items;
import mcrun.sandbox.Survival;
import mcrun.sandbox.Worlds;
import mcrun.sandbox.command.Coordinates.Axis;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.text.Component;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.metadata.LivingEntityMeta;
import net.minestom.server.item.ItemStack;

/** teleport, kill and summon. */
final class EntityCommands {
    private EntityCommands() {}

    static void register(Commands commands) {
        for (String name : List.of("teleport", "tp")) {
            commands.forOperators(
                    name + " [<targets>] (<destination>|<location> [<rotation>|facing <location>])",
                    EntityCommands::teleport);
        }
        commands.forOperators("kill [<targets>]", EntityCommands::kill);
        commands.forOperators("summon <entity> [<pos>] [<nbt>]", EntityCommands::summon);
    }

    private static Action teleport(Input input) {
        int count = input.remaining();
        boolean self = count == 1 || count == 3;
        Selector targets = self ? Selector.self(input) : Selector.parse(input);
        return count <= 2 ? toEntity(input, targets) : toLocation(input, targets);
    }

    private static Action toEntity(Input input, Selector targets) {
        Selector destination = Selector.parseSingle(input);
        return source -> {
            List<Entity> moved = targets.entities(source);
            Entity host = destination.entities(source).getFirst();
            moved.forEach(entity -> Worlds.move(entity, host.getInstance(), host.getPosition()));
            if (moved.size() == 1) {
                source.report("commands.teleport.success.entity.single",
                        "Teleported %s to %s", moved.getFirst(), host);
            } else {
                source.report("commands.teleport.success.entity.multiple",
                        "Teleported %s entities to %s", moved.size(), host);
            }
            return moved.size();
        };
    }

    private static Action toLocation(Input input, Selector targets) {
        Coordinates location = Coordinates.ofPoint(input);
        View view = view(input);
        return source -> {
            List<Entity> moved = targets.entities(source);
            Pos to = location.point(source);
            for (Entity entity : moved) {
                Pos arrival = view.apply(source, entity.getPosition().withCoord(to));
                Worlds.move(entity, source.world(), arrival);
            }
            if (moved.size() == 1) {
                source.report("commands.teleport.success.location.single",
                        "Teleported %s to %s, %s, %s",
                        moved.getFirst(), decimal(to.x()), decimal(to.y()), decimal(to.z()));
            } else {
                source.report("commands.teleport.success.location.multiple",
                        "Teleported %s entities to %s, %s, %s",
                        moved.size(), decimal(to.x()), decimal(to.y()), decimal(to.z()));
            }
            return moved.size();
        };
    }

    /** Turns an entity as it arrives. */
    private interface View {
        Pos apply(Source source, Pos arrival);
    }

    private static View view(Input input) {
        if (!input.hasMore()) {
            return (_, arrival) -> arrival;
        }
        String word = input.word();
        if (word.equals("facing")) {
            Coordinates focus = Coordinates.ofPoint(input);
            return (source, arrival) -> arrival.withLookAt(focus.point(source));
        }
        Axis yaw = Axis.of(input, word);
        Axis pitch = Axis.of(input, input.word());
        return (source, arrival) -> arrival.withView(
                (float) yaw.from(source.position().yaw()),
                Math.clamp((float) pitch.from(source.position().pitch()), -90f, 90f));
    }

    private static String decimal(double value) {
        return String.format(Locale.ROOT, "%f", value);
    }

    private static Action kill(Input input) {
        Selector targets = Selector.parseOrSelf(input);
        return source -> {
            List<Entity> victims = targets.entities(source);
            victims.forEach(Survival::kill);
            if (victims.size() == 1) {
                source.report("commands.kill.success.single", "Killed %s", victims.getFirst());
            } else {
                source.report(
                        "commands.kill.success.multiple", "Killed %s entities", victims.size());
            }
            return victims.size();
        };
    }

    private static Action summon(Input input) {
        EntityType type = input.resource("entity_type",
                id -> id.equals(EntityType.PLAYER.key()) ? null : EntityType.fromKey(id));
        Function<Source, Pos> where = Coordinates.ofPointOrHere(input);
        CompoundBinaryTag data =
                input.hasMore() ? input.toCompound(input.word()) : CompoundBinaryTag.empty();
        Component name = data.contains("CustomName")
                ? input.toComponent(data.get("CustomName"))
                : null;
        return source -> {
            Entity entity = create(type, data);
            if (name != null) {
                entity.set(DataComponents.CUSTOM_NAME, name);
            }
            Worlds.move(entity, source.world(), where.apply(source));
            source.report("commands.summon.success", "Summoned new %s", entity);
            return 1;
        };
    }

    private static Entity create(EntityType type, CompoundBinaryTag data) {
        Entity entity = type == EntityType.ITEM ? new ItemEntity(item(data)) : new Entity(type);
        // Only its metadata tells whether a type is alive.
        if (entity.getEntityMeta() instanceof LivingEntityMeta) {
            LivingEntity creature = new EntityCreature(type);
            creature.setInvulnerable(data.getBoolean("Invulnerable"));
            creature.setHealth(data.getFloat("Health", creature.getHealth()));
            entity = creature;
        }
        entity.setCustomNameVisible(data.getBoolean("CustomNameVisible"));
        entity.setNoGravity(data.getBoolean("NoGravity"));
        entity.setTag(Selector.LABELS, Selector.LABELS.read(data));
        return entity;
    }

    private static ItemStack item(CompoundBinaryTag data) {
        return Items.fromData(data.getCompound("Item")).orElseThrow(
                () -> new Refusal("commands.summon.failed", "Unable to summon entity"));
    }
}
