// Bundles each package with its own copy of the WASM modules and the models, so that each stands alone.
import { copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root, run } from "./run.mjs";
import { generated } from "./wasm.mjs";

const COMMON = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  preserveSymlinks: true,
  logLevel: "warning",
};

function copyAssets(folder, modules) {
  for (const name of modules) copyFileSync(join(generated, `${name}.wasm`), join(folder, `${name}.wasm`));
  cpSync(join(root, "models"), join(folder, "models"), { recursive: true });
  for (const name of ["LICENSE", "NOTICE"]) copyFileSync(join(root, name), join(folder, name));
}

/** The entries share their chunks, and so their module-level state. */
export async function bundlePackage(name, entries, { ownModules = [], ...options } = {}) {
  const outdir = join(root, name, "dist");
  rmSync(outdir, { recursive: true, force: true });
  await build({
    ...COMMON,
    splitting: true,
    entryPoints: entries.map((entry) => `${name}/src/${entry}.ts`),
    outdir,
    ...options,
  });
  copyAssets(outdir, ["core", "guard", "readers", "documents", "jobs", ...ownModules]);
}

/** Node programs beside the mod, which share its modules and models. */
export async function bundleChildren() {
  const entryPoints = ["npm/src/indexer.ts", "npm/src/searcher.ts"];
  await build({ ...COMMON, entryPoints, outdir: "plugin-claude/dist", outExtension: { ".js": ".mjs" } });
}

export function writeDeclarations(names) {
  const types = join(root, "target/types");
  rmSync(types, { recursive: true, force: true });
  run("tsc", ["--noEmit", "false", "--noCheck", "--emitDeclarationOnly", "--outDir", types]);
  copyFileSync(join(generated, "bindings.d.ts"), join(types, "npm/src/generated/bindings.d.ts"));
  for (const name of names) {
    for (const part of new Set(["npm", name]))
      cpSync(join(types, part), join(root, name, "dist/types", part), { recursive: true });
    writeFileSync(join(root, name, "dist/index.d.ts"), `export * from "./types/${name}/src/index.js";\n`);
  }
}
