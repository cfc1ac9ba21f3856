// What a player knows of items in one version: pack entries by subject.
export function packItems() {
  return {};
}
