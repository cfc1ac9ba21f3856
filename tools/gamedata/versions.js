// The versions in the pack, oldest first.
//
//   protocol  the number in the handshake
//   releases  the game releases that speak it
//   base      the release of minecraft-data to start from
//   overlay   changes the layouts of the base, for what minecraft-data lacks
//   blocks    "minestom" takes the blocks from Minestom's data in place of the base's
//   states    for a version with numbered blocks, the release whose block states stand for them
//   additions changes Minestom's data, for a version that it lacks
import { additions26dot3 } from "./additions.js";
import { overlay26dot2, overlay26dot3, overlayChannels } from "./overlays.js";

export const VERSIONS = [
  {
    protocol: 47,
    releases: ["1.8.8", "1.8.9"],
    base: "1.8",
    states: "1.16.5",
    overlay: overlayChannels,
  },
  {
    protocol: 340,
    releases: ["1.12.2"],
    base: "1.12.2",
    states: "1.16.5",
    overlay: overlayChannels,
  },
  { protocol: 754, releases: ["1.16.4", "1.16.5"], base: "1.16.5" },
  { protocol: 758, releases: ["1.18.2"], base: "1.18.2" },
  { protocol: 762, releases: ["1.19.4"], base: "1.19.4" },
  { protocol: 763, releases: ["1.20", "1.20.1"], base: "1.20.1" },
  { protocol: 764, releases: ["1.20.2"], base: "1.20.2" },
  { protocol: 765, releases: ["1.20.3", "1.20.4"], base: "1.20.4" },
  { protocol: 766, releases: ["1.20.5", "1.20.6"], base: "1.20.6" },
  { protocol: 767, releases: ["1.21", "1.21.1"], base: "1.21.1" },
  { protocol: 768, releases: ["1.21.2", "1.21.3"], base: "1.21.3" },
  { protocol: 769, releases: ["1.21.4"], base: "1.21.4" },
  { protocol: 770, releases: ["1.21.5"], base: "1.21.5" },
  { protocol: 771, releases: ["1.21.6"], base: "1.21.6" },
  { protocol: 772, releases: ["1.21.7", "1.21.8"], base: "1.21.8" },
  { protocol: 773, releases: ["1.21.9", "1.21.10"], base: "1.21.9" },
  { protocol: 774, releases: ["1.21.11"], base: "1.21.11" },
  { protocol: 775, releases: ["26.1", "26.1.1", "26.1.2"], base: "26.1" },
  { protocol: 776, releases: ["26.2"], base: "26.1", overlay: overlay26dot2, blocks: "minestom" },
  {
    protocol: 777,
    releases: ["26.3"],
    base: "26.1",
    overlay: overlay26dot3,
    blocks: "minestom",
    additions: additions26dot3,
  },
];

// Differences that no packet layout shows, with the protocols that have each.
export const TRAITS = {
  plain_chunks: (protocol) => protocol <= 47,
  idle_moves: (protocol) => protocol <= 47,
  short_chat: (protocol) => protocol <= 47,
  numbered_blocks: (protocol) => protocol <= 340,
  plain_channel_names: (protocol) => protocol <= 340,
  classic_height: (protocol) => protocol <= 754,
  palette_word_count: (protocol) => protocol <= 769,
  section_fluid_count: (protocol) => protocol >= 775,
  // Never run against a server, so not what the player asks for when it has the choice.
  no_peer: (protocol) => protocol >= 777,
};
