package net.minecraft.world.level;

import java.util.List;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.phys.AABB;

public interface EntityGetter {
    List<Entity> entities();

    default <T extends Entity> List<T> getEntitiesOfClass(Class<T> type, AABB box) {
        return entities().stream()
                .filter(entity -> type.isInstance(entity) && box.contains(entity.position()))
                .map(type::cast)
                .toList();
    }
}
