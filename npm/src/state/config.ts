// Finds the config files and their approvals. What they mean is decided in the core.
import { fileError } from "../errors.js";
import type { Config } from "../generated/config.js";
import { firstOf, type Platform, readText, type Task, together, wait } from "../platform/platform.js";
import type { Runtime } from "../wasm/runtime.js";
import { type Paths, resolvePath } from "./paths.js";

export interface ConfigFile {
  path: string;
  text: string;
}

export interface ConfigSources {
  user?: ConfigFile;
  project?: ConfigFile;
  isTrusted: boolean;
  folder?: string;
  environment: Record<string, string>;
}

export function resolveConfig(runtime: Runtime, sources: ConfigSources): { config: Config; warnings: string[] } {
  return runtime.call(({ bindings }) => bindings.resolveConfig(sources));
}

function* fileAt(platform: Platform, path: string): Task<ConfigFile | undefined> {
  const text = yield* readText(platform, path);
  return text === undefined ? undefined : { path, text };
}

export const firstFile = (platform: Platform, candidates: readonly string[]): Task<ConfigFile | undefined> =>
  firstOf(candidates.map((path) => fileAt(platform, path)));

function* approvalPath(platform: Platform, paths: Paths, file: ConfigFile): Task<string> {
  const runtime = yield* wait(platform.runtime());
  return `${paths.state}/trusted/${runtime.call(({ bindings }) => bindings.fingerprint(`${file.path}\0${file.text}`))}`;
}

export function* withEnvironment(platform: Platform, sources: Omit<ConfigSources, "environment">): Task<ConfigSources> {
  const runtime = yield* wait(platform.runtime());
  const text = `${sources.user?.text}${sources.project?.text}`;
  const environment: Record<string, string> = {};
  for (const name of text.includes("${") ? runtime.call(({ bindings }) => bindings.configVariables(text)) : []) {
    environment[name] ??= (yield* wait(platform.env(name))) ?? "";
  }
  return { ...sources, environment };
}

/** A `configPath` takes the place of the project's file. The user's own code names it, so it needs no approval. */
export function* findSources(platform: Platform, paths: Paths, configPath?: string): Task<ConfigSources> {
  const [user, project] = yield* together(
    firstFile(platform, paths.userConfigs),
    firstFile(platform, configPath ? [resolvePath(paths.start, configPath)] : paths.projectConfigs),
  );
  if (configPath && !project) throw fileError("read", configPath, "ENOENT");
  const approval = project && (yield* wait(platform.stat(yield* approvalPath(platform, paths, project))));
  const isTrusted = Boolean(configPath || approval);
  return yield* withEnvironment(platform, { user, project, isTrusted, folder: paths.project });
}

/** Approves this exact content at this path. */
export function* trust(platform: Platform, paths: Paths, file: ConfigFile): Task {
  yield* wait(platform.write(yield* approvalPath(platform, paths, file), new TextEncoder().encode(`${file.path}\n`)));
}
