package net.minecraft.network.chat;

import java.util.List;
import java.util.stream.Collectors;
import net.minecraft.network.chat.contents.TranslatableContents;

public interface Component {
    static MutableComponent literal(String text) {
        return new MutableComponent(() -> text, Style.EMPTY, List.of());
    }

    static MutableComponent translatableWithFallback(String key, String text) {
        return new MutableComponent(new TranslatableContents(key, text), Style.EMPTY, List.of());
    }

    ComponentContents getContents();

    Style getStyle();

    List<Component> getSiblings();

    default String getString() {
        return getContents().text()
                + getSiblings().stream().map(Component::getString).collect(Collectors.joining());
    }
}
