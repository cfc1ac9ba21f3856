package mcrun.sandbox;

import mcrun.sandbox.Rules.Rule;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.tag.Tag;

/** Blows, with vanilla's cooldown, moment of immunity and knockback. Armour does nothing. */
public final class Combat {
    private static final Tag<Long> LAST_STRUCK = Tag.Long("lastStruck").defaultValue(-1000L);
    private static final Tag<Long> LAST_HURT = Tag.Long("lastHurt").defaultValue(-1000L);
    private static final int IMMUNE_TICKS = 10;
    private static final int TICKS_PER_SECOND = 20;
    private static final float KNOCKBACK = 0.4f;

    private final Rules rules;

    Combat(Rules rules) {
        this.rules = rules;
    }

    void install() {
        MinecraftServer.getGlobalEventHandler().addListener(EntityAttackEvent.class, this::strike);
    }

    /** Returns whether it hurt. Damage that has an attacker throws its victim away from them. */
    public static boolean hurt(LivingEntity victim, Damage damage) {
        if (victim.isInvulnerable() || !victim.damage(damage)) {
            return false;
        }
        if (damage.getAttacker() != null && !victim.isDead()) {
            Point toAttacker = damage.getAttacker().getPosition().sub(victim.getPosition());
            victim.takeKnockback(KNOCKBACK, toAttacker.x(), toAttacker.z());
        }
        return true;
    }

    private void strike(EntityAttackEvent event) {
        if (!(event.getEntity() instanceof Player attacker)
                || attacker.getGameMode() == GameMode.SPECTATOR
                || !(event.getTarget() instanceof LivingEntity target)
                || target instanceof Player && !rules.get(Rule.PVP)) {
            return;
        }
        Damage damage = Damage.fromPlayer(attacker, strength(attacker));
        attacker.setTag(LAST_STRUCK, attacker.getAliveTicks());
        boolean immune = target.getAliveTicks() - target.getTag(LAST_HURT) < IMMUNE_TICKS;
        if (!immune && hurt(target, damage)) {
            target.setTag(LAST_HURT, target.getAliveTicks());
        }
    }

    /** A blow that follows the last one too soon is as little as a fifth as strong. */
    private static float strength(Player attacker) {
        double rested = attacker.getAliveTicks() - attacker.getTag(LAST_STRUCK) + 0.5;
        double charge = Math.min(
                1, rested * attacker.getAttributeValue(Attribute.ATTACK_SPEED) / TICKS_PER_SECOND);
        double full = attacker.getAttributeValue(Attribute.ATTACK_DAMAGE);
        return (float) (full * (0.2 + 0.8 * charge * charge));
    }
}
