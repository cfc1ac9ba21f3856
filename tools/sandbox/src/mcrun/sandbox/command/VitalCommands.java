package mcrun.sandbox.command;

import java.util.List;
import mcrun.sandbox.Combat;
import mcrun.sandbox.Text;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.potion.Potion;
import net.minestom.server.potion.PotionEffect;
import net.minestom.server.registry.RegistryKey;

/** damage, effect, experience and hunger. */
final class VitalCommands {
    private static final int TICKS_PER_SECOND = 20;
    private static final int DEFAULT_SECONDS = 30;
    private static final int MOST_SECONDS = 1_000_000;
    private static final int MOST_LEVELS = 20_000;
    private static final int FULL = 20;

    private VitalCommands() {}

    static void register(Commands commands) {
        commands.forOperators(
                "damage <target> <amount> [<damageType>] [by <entity>]", VitalCommands::damage);
        commands.forOperators("effect (clear [<targets>] [<effect>]|give <targets> <effect> "
                + "[<seconds>|infinite] [<amplifier>] [<hideParticles>])",
                input -> input.oneOf("clear", "give").equals("give")
                        ? giveEffect(input)
                        : clearEffects(input));
        for (String name : List.of("experience", "xp")) {
            commands.forOperators(name + " ((add|set) <targets> <amount> [levels|points]"
                    + "|query <target> (levels|points))", VitalCommands::experience);
        }
        commands.forOperators("hunger <targets> <food> [<saturation>]", VitalCommands::hunger);
    }

    private static Action damage(Input input) {
        Selector target = Selector.parseSingle(input);
        float amount = input.decimal(0, Float.MAX_VALUE);
        RegistryKey<DamageType> type = input.hasMore()
                ? input.resource("damage_type", MinecraftServer.getDamageTypeRegistry()::getKey)
                : DamageType.GENERIC;
        Selector by = input.skip("by") ? Selector.parseSingle(input) : null;
        return source -> {
            Entity victim = target.entities(source).getFirst();
            Entity attacker = by == null ? null : by.entities(source).getFirst();
            if (!(victim instanceof LivingEntity living)
                    || !Combat.hurt(living, new Damage(type, attacker, attacker, null, amount))) {
                throw new Refusal("commands.damage.invulnerable",
                        "Target is invulnerable to the given damage type");
            }
            source.report("commands.damage.success", "Applied %s damage to %s", amount, victim);
            return 1;
        };
    }

    private static Action giveEffect(Input input) {
        Selector targets = Selector.parse(input);
        PotionEffect effect = input.resource("mob_effect", PotionEffect::fromKey);
        int ticks = input.hasMore() ? duration(input) : DEFAULT_SECONDS * TICKS_PER_SECOND;
        int amplifier = input.hasMore() ? input.integer(0, 255) : 0;
        boolean hidden = input.hasMore() && input.oneOf("false", "true").equals("true");
        Potion potion = new Potion(
                effect, amplifier, ticks, hidden ? 0 : Potion.PARTICLES_FLAG | Potion.ICON_FLAG);
        return source -> {
            List<Entity> affected = targets.entities(source).stream()
                    .filter(LivingEntity.class::isInstance).toList();
            if (affected.isEmpty()) {
                throw new Refusal("commands.effect.give.failed", "Unable to apply this effect "
                        + "(target is either immune to effects, or has something stronger)");
            }
            affected.forEach(entity -> entity.addEffect(potion));
            return source.reportOn(affected, "commands.effect.give.success",
                    "Applied effect %s to %s", Text.name("effect", effect.key()));
        };
    }

    private static int duration(Input input) {
        return input.skip("infinite")
                ? Potion.INFINITE_DURATION
                : input.integer(1, MOST_SECONDS) * TICKS_PER_SECOND;
    }

    private static Action clearEffects(Input input) {
        Selector targets = Selector.parseOrSelf(input);
        if (!input.hasMore()) {
            return source -> {
                List<Entity> cured = targets.entities(source).stream()
                        .filter(entity -> !entity.getActiveEffects().isEmpty()).toList();
                if (cured.isEmpty()) {
                    throw new Refusal("commands.effect.clear.everything.failed",
                            "Target has no effects to remove");
                }
                cured.forEach(Entity::clearEffects);
                return source.reportOn(cured, "commands.effect.clear.everything.success",
                        "Removed every effect from %s");
            };
        }
        PotionEffect effect = input.resource("mob_effect", PotionEffect::fromKey);
        return source -> {
            List<Entity> cured = targets.entities(source).stream()
                    .filter(entity -> entity.hasEffect(effect)).toList();
            if (cured.isEmpty()) {
                throw new Refusal("commands.effect.clear.specific.failed",
                        "Target doesn't have the requested effect");
            }
            cured.forEach(entity -> entity.removeEffect(effect));
            return source.reportOn(cured, "commands.effect.clear.specific.success",
                    "Removed effect %s from %s", Text.name("effect", effect.key()));
        };
    }

    private static Action experience(Input input) {
        String verb = input.oneOf("add", "query", "set");
        if (verb.equals("query")) {
            return queryExperience(Selector.parseSingle(input), input.oneOf("levels", "points"));
        }
        boolean add = verb.equals("add");
        Selector targets = Selector.parse(input);
        int amount = input.integer(add ? -MOST_LEVELS : 0, MOST_LEVELS);
        String unit = input.hasMore() ? input.oneOf("levels", "points") : "points";
        return source -> {
            List<Player> players = targets.players(source);
            for (Player player : players) {
                if (unit.equals("levels")) {
                    player.setLevel(Math.max(0, amount + (add ? player.getLevel() : 0)));
                } else if (add || amount < pointsToAdvance(player.getLevel())) {
                    setPoints(player, amount + (add ? points(player) : 0));
                } else {
                    throw new Refusal("commands.experience.set.points.invalid", "Cannot set "
                            + "experience points above the maximum points for the player's "
                            + "current level");
                }
            }
            String english = add ? "Gave %s experience " + unit + " to %s"
                    : "Set %s experience " + unit + " on %s";
            return source.reportOn(players,
                    "commands.experience." + verb + "." + unit + ".success", english, amount);
        };
    }

    private static Action queryExperience(Selector target, String unit) {
        return source -> {
            Player player = target.players(source).getFirst();
            int amount = unit.equals("levels") ? player.getLevel() : points(player);
            source.reply("commands.experience.query." + unit,
                    "%s has %s experience " + unit, player, amount);
            return amount;
        };
    }

    /** The points gained within the current level. */
    private static int points(Player player) {
        return Math.round(player.getExp() * pointsToAdvance(player.getLevel()));
    }

    /** Points beyond the current level, either way, change the level. */
    private static void setPoints(Player player, int points) {
        int level = player.getLevel();
        while (points < 0 && level > 0) {
            points += pointsToAdvance(--level);
        }
        while (points >= pointsToAdvance(level)) {
            points -= pointsToAdvance(level++);
        }
        player.setLevel(level);
        player.setExp((float) Math.max(0, points) / pointsToAdvance(level));
    }

    private static int pointsToAdvance(int level) {
        if (level >= 30) {
            return 9 * level - 158;
        }
        return level >= 15 ? 5 * level - 38 : 2 * level + 7;
    }

    private static Action hunger(Input input) {
        Selector targets = Selector.parse(input);
        int food = input.integer(0, FULL);
        float saturation = input.hasMore() ? input.decimal(0, food) : 0;
        return source -> {
            List<Player> players = targets.players(source);
            for (Player player : players) {
                player.setFood(food);
                player.setFoodSaturation(saturation);
            }
            return source.reportOn(players, "sandbox.hunger", "Set food to %s for %s", food);
        };
    }
}
