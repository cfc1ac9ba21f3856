package mcrun.probe.minestom;

import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.List;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import mcrun.probe.Request;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.codec.Codec;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;

/** /block/sign: reads a sign, writes it, or has a player click it. */
final class SignRoute {
    private SignRoute() {}

    static void register(GameRoutes routes) {
        routes.add("/block/sign", SignRoute::handle);
    }

    private static Object handle(Request request) {
        Params params = request.isPost() ? request.body() : request.query();
        BlockVec position = Lookup.blockPosition(Inputs.requiredCell(request));
        String side = params.choice("side", "front", "back");
        String op = request.isPost() ? params.choice("op", "read", "set", "open") : "read";
        Instance world = Lookup.world(params);

        if (op.equals("set")) {
            ListBinaryTag messages = messages(Inputs.signLines(params));
            Block sign = signAt(world, position);
            CompoundBinaryTag text = textOf(sign, side).put("messages", messages);
            world.setBlock(position, sign.withNbt(sign.nbtOrEmpty().put(side + "_text", text)));
        } else if (op.equals("open")) {
            signAt(world, position);
            Player player = Lookup.player(params);
            if (player.getInstance() != world) {
                throw ApiError.badRequest(player.getUsername() + " is in another dimension");
            }
            WorldActions.click(player, PlayerHand.MAIN, position, BlockFace.TOP);
        }
        return describe(signAt(world, position), position, side);
    }

    private static Block signAt(Instance world, BlockVec position) {
        Block block = Lookup.block(world, position);
        if (!block.name().endsWith("_sign")) {
            throw ApiError.targetNotFound(
                    "the block at " + Describe.position(position) + " is " + block.name());
        }
        return block;
    }

    private static CompoundBinaryTag textOf(Block sign, String side) {
        return sign.nbtOrEmpty().getCompound(side + "_text");
    }

    private static ListBinaryTag messages(List<String> lines) {
        List<BinaryTag> messages = new ArrayList<>();
        lines.forEach(line -> messages.add(StringBinaryTag.stringBinaryTag(line)));
        return ListBinaryTag.from(messages);
    }

    private static Object describe(Block sign, BlockVec position, String side) {
        CompoundBinaryTag text = textOf(sign, side);
        ListBinaryTag messages = text.getList("messages").unwrapHeterogeneity();
        var coder = Lookup.nbtCoder();
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < Inputs.SIGN_LINES; i++) {
            lines.add(i < messages.size()
                    ? PlainText.of(Codec.COMPONENT.decode(coder, messages.get(i)).orElseThrow())
                    : "");
        }
        return object("pos", Describe.position(position).replace(",", ", "), "side", side,
                "lines", lines, "waxed", sign.nbtOrEmpty().getBoolean("is_waxed"),
                "glowing", text.getBoolean("has_glowing_text"),
                "color", text.getString("color", "black"),
                "hasMessage", lines.stream().anyMatch(line -> !line.isEmpty()));
    }
}
