package net.minecraft.core.registries;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import net.minecraft.core.Registry;
import net.minecraft.resources.Identifier;
import net.minecraft.world.item.Item;
import net.minecraft.world.level.block.BedBlock;
import net.minecraft.world.level.block.Block;

public class BuiltInRegistries {
    private static final String BLOCKS = "air stone glass gold_block oak_log oak_planks lever "
            + "oak_sign chest command_block anvil short_grass dirt nether_portal red_bed";

    public static final Registry<Block> BLOCK = new Defaulted<>(BLOCKS,
            name -> name.equals("red_bed") ? new BedBlock() : new Block(name));
    public static final Registry<Item> ITEM =
            new Defaulted<>(BLOCKS + " stick diamond emerald iron_sword golden_sword apple",
                    Item::new);

    /** Not public, as many of the game's classes are not. What it does not know is air. */
    private static class Defaulted<T> implements Registry<T> {
        private final Map<Identifier, T> values = new HashMap<>();
        private final Map<T, Identifier> keys = new HashMap<>();

        Defaulted(String names, Function<String, T> make) {
            for (String name : names.split(" ")) {
                T value = make.apply(name);
                values.put(Identifier.tryParse(name), value);
                keys.put(value, Identifier.tryParse(name));
            }
        }

        @Override
        public Identifier getKey(T value) {
            return keys.get(value);
        }

        @Override
        public T getValue(Identifier key) {
            return values.getOrDefault(key, values.get(Identifier.tryParse("air")));
        }
    }
}
