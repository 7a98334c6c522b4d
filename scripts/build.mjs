// Builds everything. `--quick` skips the optimiser, for development.
import { installPackages, installRustTools } from "./lib/setup.mjs";

installPackages();
installRustTools();

// These import packages that may only just have been installed.
const { bundleChildren, bundlePackage, writeDeclarations } = await import("./lib/bundle.mjs");
const { writeConfigTypes } = await import("./lib/config-types.mjs");
const { buildWasm } = await import("./lib/wasm.mjs");

// The argument parser is CommonJS.
const defineRequire = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';

buildWasm({ quick: process.argv.includes("--quick") });
writeConfigTypes();
await bundlePackage("npm", ["index", "cli", "doctor/model"], { banner: { js: defineRequire } });
await bundlePackage("plugin-opencode", ["index", "mask", "restore", "server", "tui"], {
  ownModules: ["voice"],
  // OpenCode supplies these to the TUI entry.
  external: ["solid-js", "@opentui/*"],
});
await bundlePackage("plugin-claude", ["register"], { platform: "neutral", target: "es2023" });
await bundleChildren();
writeDeclarations(["npm", "plugin-opencode"]);
