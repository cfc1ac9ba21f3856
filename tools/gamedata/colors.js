// What the renderer paints a block with: its map colour, unless that is missing or misleading.
// Colours are 0xAARRGGBB, as [top, sides] or one for both. The first match wins.
const OVERRIDES = [
  [/^(air|cave_air|void_air|barrier|light|structure_void|moving_piston)$/, 0],
  [/^grass_block$/, [0xff7fb238, 0xff976d4d]],
  [/^nether_portal$/, 0xc88a2be2],
  [/^obsidian$/, 0xff2a1f3d],
  [/^bedrock$/, 0xff4a4a4a],
  [/^(water|bubble_column)$/, 0xa03f66e4],
  [/^lava$/, 0xffff6a00],
  [/^fire$/, 0xe0ff8c1a],
  [/^glass(_pane)?$/, 0x40d8f0f8],
  [/redstone_(wall_)?torch|^redstone_wire$/, 0xffd01010],
  [/^((soul|copper)_)?(wall_)?torch$|^end_rod$/, 0xffffd860],
  [/^ladder$|rail$/, 0xff9a7b4a],
];
const SEE_THROUGH = /stained_glass|^tinted_glass$|^ice$/;
const WITHOUT_MAP_COLOR = 0x909090;

export function blockColors(name, mapColor) {
  const opacity = SEE_THROUGH.test(name) ? 0x90 : 0xff;
  const color =
    OVERRIDES.find(([pattern]) => pattern.test(name))?.[1] ??
    opacity * 2 ** 24 + (mapColor || WITHOUT_MAP_COLOR);
  return Array.isArray(color) ? color : [color, color];
}
