package mcrun.sandbox.command;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import mcrun.sandbox.Release;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.scoreboard.Team;
import net.minestom.server.scoreboard.TeamManager;

/** team. */
final class TeamCommand {
    private final TeamManager teams = MinecraftServer.getTeamManager();

    void register(Commands commands) {
        commands.forOperators("team (add <team> [<displayName>]|remove <team>"
                + "|join <team> <members>|leave <members>"
                + "|modify <team> (color|displayName|prefix|suffix) <value>)", this::parse);
    }

    private Action parse(Input input) {
        return switch (input.oneOf("add", "join", "leave", "modify", "remove")) {
            case "add" -> add(input);
            case "join" -> join(input.word(), Selector.parseHolders(input));
            case "leave" -> leave(Selector.parseHolders(input));
            case "modify" -> modify(input);
            default -> remove(input.word());
        };
    }

    private Action add(Input input) {
        String name = input.word();
        Component title = input.hasMore() ? input.component() : Component.text(name);
        return source -> {
            if (teams.exists(name)) {
                throw new Refusal(
                        "commands.team.add.duplicate", "A team already exists by that name");
            }
            Team team = teams.createBuilder(name).teamDisplayName(title).build();
            source.report("commands.team.add.success", "Created team %s", label(team));
            return teams.getTeams().size();
        };
    }

    private Action remove(String name) {
        return source -> {
            Team team = find(name);
            teams.deleteTeam(team);
            source.report("commands.team.remove.success", "Removed team %s", label(team));
            return teams.getTeams().size();
        };
    }

    private Action join(String name, Function<Source, List<String>> members) {
        return source -> {
            Team team = find(name);
            List<String> joining = members.apply(source);
            for (String member : joining) {
                dismiss(member);
                team.addMember(member);
                source.report("commands.team.join.success.single",
                        "Added %s to team %s", member, label(team));
            }
            return joining.size();
        };
    }

    private Action leave(Function<Source, List<String>> members) {
        return source -> {
            List<String> leaving = members.apply(source);
            for (String member : leaving) {
                dismiss(member);
                source.report(
                        "commands.team.leave.success.single", "Removed %s from any team", member);
            }
            return leaving.size();
        };
    }

    private Action modify(Input input) {
        String name = input.word();
        String option = input.oneOf("color", "displayName", "prefix", "suffix");
        Consumer<Team> change = change(option, input);
        return source -> {
            Team team = find(name);
            change.accept(team);
            source.report("sandbox.team.modify", "Updated the %s of team %s", option, label(team));
            return 1;
        };
    }

    private static Consumer<Team> change(String option, Input input) {
        if (option.equals("color")) {
            String color = input.oneOf(NamedTextColor.NAMES.keys().toArray(String[]::new));
            return team -> Release.paint(team, NamedTextColor.NAMES.value(color));
        }
        Component text = input.component();
        return switch (option) {
            case "prefix" -> team -> team.updatePrefix(text);
            case "suffix" -> team -> team.updateSuffix(text);
            default -> team -> team.updateTeamDisplayName(text);
        };
    }

    private void dismiss(String member) {
        teams.getTeams().stream().filter(team -> team.getMembers().contains(member))
                .forEach(team -> team.removeMember(member));
    }

    private Team find(String name) {
        Team team = teams.getTeam(name);
        if (team == null) {
            throw new Refusal("team.notFound", "Unknown team '%s'", name);
        }
        return team;
    }

    private static Component label(Team team) {
        return Text.bracketed(team.getTeamDisplayName());
    }
}
