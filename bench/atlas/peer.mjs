// Packs a folder with free-tex-packer-core, as `minnow pack` does by default: peer.mjs MODULES FOLDER OUT.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const [modules, folder, output] = process.argv.slice(2);
/** @typedef {{path: string, contents: Buffer}} Input */
/** @type {{packAsync(images: Input[], options: object): Promise<{name: string, buffer: Buffer}[]>}} */
const packer = createRequire(path.join(modules, "index.js"))("free-tex-packer-core");

const images = fs.readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".png"))
    .map((name) => ({ path: name, contents: fs.readFileSync(path.join(folder, name)) }));
const options = { textureName: path.basename(output), width: 4096, height: 4096, extrude: 1 };
for (const file of await packer.packAsync(images, options)) {
    fs.writeFileSync(path.join(path.dirname(output), file.name), file.buffer);
}
