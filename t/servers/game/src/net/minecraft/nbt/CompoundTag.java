package net.minecraft.nbt;

import java.util.Optional;
import java.util.regex.Pattern;

public record CompoundTag(String text) {
    public Optional<String> find(String pattern) {
        return Pattern.compile(pattern).matcher(text).results()
                .map(match -> match.group(1))
                .reduce((_, later) -> later);
    }

    @Override
    public String toString() {
        return text;
    }
}
