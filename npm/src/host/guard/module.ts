// guard.wasm, which is loaded with the first tool call, and the shapes that cross its border.
import { PIIRemoverError } from "../../errors.js";
import type { Category } from "../../generated/config.js";
import { createBindings } from "../../generated/guard.js";
import { type Platform, type Task, wait } from "../../platform/platform.js";
import type { Allowance } from "../../state/allowances.js";
import type { Counts } from "../../state/workspace.js";

// The Rust types of the same names say what each member means.
export interface Reading {
  path: string;
  isTree: boolean;
  excluded: string[];
  names: string[];
}

export interface Commit {
  folder: string;
  steps: { folder: string; selection: "tracked" | "unignored" | "forced" | "dropped"; pathspecs: string[] }[];
  only: string[];
  cleared: string[];
  made: { path: string | null; values: [string, Category][]; sources: Reading[] }[];
  authors: string;
}

export type Inquiry = { sent: Reading[] } | { commit: Commit };

export interface Holding {
  name: string | null;
  summary: string;
}

export interface Concern {
  deed: string;
  kinds: Counts;
  files: Holding[];
  allowances: Allowance[];
  refusal: string;
  declined: string;
}

type Bindings = ReturnType<typeof createBindings>;

/** `work` should only call the module: whatever it throws is taken for a trap. */
export type Guard = <T>(work: (bindings: Bindings) => T) => T;

const instances = new WeakMap<WebAssembly.Module, Bindings>();

export function* loadGuard(platform: Platform): Task<Guard> {
  const module = yield* wait(platform.module("guard"));
  return (work) => {
    try {
      const bindings = instances.get(module) ?? createBindings();
      bindings.initSync({ module });
      instances.set(module, bindings);
      return work(bindings);
    } catch (error) {
      if (typeof error === "string") throw new PIIRemoverError(error);
      instances.delete(module);
      throw new PIIRemoverError("The guard crashed on this call. Write it another way, and report it if it recurs.");
    }
  };
}
