// What a player knows of entities and of what it is shown in one version: pack entries by subject.
export function packSenses() {
  return {};
}
