// The versions in the pack, oldest first.
//
//   protocol  the number in the handshake
//   releases  the game releases that speak it
//   base      the release of minecraft-data to start from
//   overlay   changes the layouts of the base, for a version that minecraft-data lacks
//   blocks    "minestom" takes the blocks from Minestom's data in place of the base's
import { overlay26dot2 } from "./overlays.js";

export const VERSIONS = [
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
];

// Differences that no packet layout shows, with the protocols that have each.
export const TRAITS = {
  palette_word_count: (protocol) => protocol <= 769,
  section_fluid_count: (protocol) => protocol >= 775,
};
