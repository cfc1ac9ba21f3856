// Prints the command lines that @xmcl/core makes: node xmcl.js ROOT GAME_FOLDER ID...
const { createHash } = require("crypto");
const { Version, generateArguments } = require("@xmcl/core");

const PLATFORMS = [
  { name: "linux", arch: "x64", version: "6.1.0" },
  { name: "windows", arch: "x64", version: "6.1.7601" },
  { name: "osx", arch: "arm64", version: "24.0.0" },
];

function offlineUuid(name) {
  const bytes = createHash("md5").update(`OfflinePlayer:${name}`).digest();
  bytes[6] = (bytes[6] & 0x0f) | 0x30;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString("hex");
}

async function main(root, gamePath, ...ids) {
  const launches = [];
  for (const platform of PLATFORMS) {
    for (const id of ids) {
      const version = await Version.parse(root, id, platform);
      const [, ...words] = await generateArguments({
        version,
        platform,
        gamePath,
        resourcePath: root,
        javaPath: "java",
        nativeRoot: "/natives",
        gameProfile: { name: "Alex", id: offlineUuid("Alex") },
        accessToken: "0",
        userType: "legacy",
        launcherName: "mcrun",
        launcherBrand: "VERSION",
        extraJVMArgs: [],
      });
      const natives = version.libraries
        .filter((library) => library.isNative)
        .map((library) => `${root}/libraries/${library.download.path}`);
      launches.push({ id, platform, words, natives });
    }
  }
  console.log(JSON.stringify(launches));
}

main(...process.argv.slice(2));
