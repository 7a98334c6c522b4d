// The data files in the indicator and in `/pii`, on both real screens.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { openClaude } from "../claude/support.mjs";
import { openTui } from "../opencode/tui.mjs";
import { entryUrl } from "../rig/hosts.mjs";
import { startModel } from "../rig/model.mjs";
import { createPlace } from "../rig/place.mjs";
import { withoutTmux } from "../rig/terminal.mjs";
import { asCsv, HEADER, PEOPLE } from "./support.mjs";

const options = { skip: withoutTmux };
const FILES = { "people.csv": asCsv([HEADER, ...PEOPLE]), "broken.xlsx": "PK\x03\x04" };

async function assertChosen(place, screen) {
  assert.doesNotMatch(screen, /Vasht|4471920385/);
  assert.match((await place.cli(["sources"])).output, /product \(term\): 3 values.*broken\.xlsx: excluded/s);
}

test("Claude Code names a file that it could not read, and takes choices in /pii", options, async (context) => {
  const place = createPlace(FILES);
  const terminal = await openClaude(context, place, await startModel(context));
  const choose = (key, expected) => terminal.press(key).then(() => terminal.waitFor(expected));
  await terminal.waitFor("NOT READ: broken.xlsx");
  await terminal.submit("/pii");
  await terminal.waitFor("data files");
  await choose("d", "1: broken.xlsx: NOT READ");
  await choose("1", "exclude this file");
  await choose("x", "broken.xlsx: excluded");
  await choose("d", "1: people.csv: 15 values");
  await choose("1", "7: product: not masked");
  const screen = await choose("7", (text) => text.includes("product (term): 3 values") && !text.includes("NOT READ"));
  await assertChosen(place, screen);
});

test(
  "Claude Code says when it cannot list the environment, and searches many folders without Node",
  options,
  async (context) => {
    const programs = ["printenv", "node", "bun"].map((name) => `~/failing/${name}`);
    const place = createPlace({
      ...Object.fromEntries(programs.map((path) => [path, "#!/bin/sh\nexit 1\n"])),
      ...Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`src/part${index}/index.js`, ""])),
      "src/part29/people.csv": FILES["people.csv"],
    });
    for (const path of programs) chmodSync(place.path(path), 0o755);
    const model = await startModel(context, () => ({ text: "Looked up." }));
    const env = { PATH: `${place.path("~/failing")}:${place.env.PATH}` };
    const terminal = await openClaude(context, place, model, { env });
    await terminal.waitFor("NOT READ: environment");
    await terminal.submit("Find 4471920385");
    await terminal.waitFor("Looked up.");
    assert.match(model.received(), /Find __OPF_ACCOUNT_/);
    assert.doesNotMatch(model.received(), /4471920385/);
  },
);

test("OpenCode names a file that it could not read, and takes choices in /pii", options, async (context) => {
  const place = createPlace({ ...FILES, "opencode.json": { plugin: [entryUrl("server")] } });
  const tui = await openTui(context, place, await startModel(context));
  await tui.waitFor("NOT READ: broken.xlsx");
  await tui.command("/pii", "Show what is masked");
  await tui.waitFor("Data files");
  await tui.choose("Data files", "Add a term");
  await tui.waitFor("people.csv: 15 values");
  await tui.choose("broken", "people.csv");
  await tui.waitFor("Exclude this file");
  await tui.choose("Exclude", "Why it was");
  await tui.waitFor("Read this file again");
  await tui.choose("Back", "Read this file again");
  await tui.waitFor("people.csv: 15 values");
  await tui.choose("people", "broken.xlsx");
  await tui.waitFor("product: not masked");
  await tui.choose("product", "first_name");
  await assertChosen(
    place,
    await tui.waitFor((text) => text.includes("people.csv: 18 values") && !text.includes("NOT READ")),
  );
});
