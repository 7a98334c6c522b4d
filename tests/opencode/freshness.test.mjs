// Texts that wait side by side share one look at the disk. That must never be a look from before a text was handed in.
import assert from "node:assert/strict";
import test from "node:test";
import { runScript } from "../library/script.mjs";
import { entryUrl } from "../rig/hosts.mjs";
import { createPlace, PLACEHOLDER } from "../rig/place.mjs";

/** Each lets the change come one step later, until the earlier texts are done. */
const ROUNDS = 80;
const STRIDE = 3;

const CHANGES = {
  "data file": ["join(process.cwd(), '.env')", "'DB_PASSWORD=' + value"],
  config: ["join(process.cwd(), '.pii-remover.json')", "JSON.stringify({ personal_data: { entries: [{ value }] } })"],
};

for (const [name, [path, content]] of Object.entries(CHANGES)) {
  test(`a changed ${name} applies to the next text, whatever is under way`, async () => {
    const printed = await runScript(
      createPlace(),
      `const [{ writeFileSync }, { join }] = [await import("node:fs"), await import("node:path")];
      const { createHash } = await import("node:crypto");
      const hooks = await (await import("${entryUrl("server")}")).default.server({ directory: process.cwd() });
      async function mask(description) {
        const tool = { description };
        await hooks["tool.definition"]({}, tool);
        return tool.description;
      }
      let isLast = false;
      for (let round = 0; round < ${ROUNDS} && !isLast; round++) {
        const value = createHash("sha256").update(String(round)).digest("hex").slice(0, 12 + (round % 50)) + "z".repeat(round / 50);
        if ((await mask(value)) !== value) throw new Error("It was known before.");
        const earlier = Promise.all(["one", "two"].map(mask));
        let isDone = false;
        earlier.then(() => (isDone = true));
        for (let step = 0; step < round * ${STRIDE}; step++) await undefined;
        isLast = isDone;
        writeFileSync(${path}, ${content});
        console.log(await mask(value));
        await earlier;
      }
      console.log(isLast);`,
    );
    assert.match(printed.replace(PLACEHOLDER, "#"), /^(#\n){3,}true$/);
  });
}
