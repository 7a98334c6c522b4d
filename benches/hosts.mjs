// What a user waits for, on the real hosts and in the CLI. `node benches/hosts.mjs [MEASURE...]` prints the rows.
import { createHash } from "node:crypto";
import { appendFileSync, createReadStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { claude, entryUrl, opencode } from "../tests/rig/hosts.mjs";
import { call, startModel } from "../tests/rig/model.mjs";
import { createPlace, root } from "../tests/rig/place.mjs";
import { CORPORA, customers, knownValues } from "./corpora.mjs";

const CALLS = 150;
/** These last turns count. */
const LATE_TURNS = 30;
const RESULT_BYTES = 4000;
/** One result in so many is a log with new values on every line. The others are code. */
const DENSE_EVERY = 10;
/** Before a late answer. It is not counted, and nor is what a host gets done meanwhile. */
const THINKING_MS = 500;
const [FOLDERS, FILES_A_FOLDER] = [300, 10];
const STARTS = 5;
const ENTRIES = 300_000;
/** Of `customers`, these give a million terms. */
const TERM_ROWS = 334_000;
const MB = 1_000_000;

const CLI = join(root, "npm/dist/cli.js");
const OURS = join(root, "plugin-claude");
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;

const HOSTS = {
  "Claude Code": {
    limit: 2,
    idle: idleMod,
    read: (path) => call("Read", { file_path: path }),
    run: (place, model, mod) => claude(place, model, ["-p", "hello", ...(mod ? ["--plugin-dir", mod] : [])]),
  },
  OpenCode: {
    limit: 1.3,
    read: (path) => call("read", { filePath: path }),
    run(place, model, mod) {
      const plugin = mod ? [entryUrl("server")] : [];
      place.write({ "~/.config/opencode/opencode.json": { plugin } });
      return opencode(place, model, ["run", "hello"]);
    },
  },
};

/** How long each request that offers tools took to come, from the host's start or from the answer before it. */
async function converse(host, place, mod, replies = [], beforeLateAnswer = () => {}) {
  const waits = [];
  let [close, last] = [];
  const model = await startModel({ after: (work) => (close = work) }, async ({ body, raw }) => {
    // Their number gives each answer its id, and a host joins the messages that share one.
    model.requests.fill(undefined);
    if (!body.tools?.length) return { text: "Title" };
    last = raw;
    const turn = waits.push(performance.now() - since) - 1;
    if (turn >= CALLS - LATE_TURNS) await beforeLateAnswer();
    since = performance.now();
    return { ...(replies[turn] ?? { text: "Done." }), cut: (text) => [text] };
  });
  let since = performance.now();
  const { output } = await host.run(place, model, mod);
  close();
  if (waits.length !== replies.length + 1) throw new Error(`${waits.length} requests arrived. ${output}`);
  if (last.includes("__OPF_") !== (mod === OURS)) throw new Error(`The wrong plugin was at work. ${output}`);
  if (last.length < replies.length * RESULT_BYTES) throw new Error("The host has shortened the conversation.");
  return waits;
}

async function prepared(args, input) {
  const place = createPlace({ "~/input": input });
  const { code, stderr } = await place.cli([...args, place.path("~/input")]);
  if (code !== 0) throw new Error(stderr);
  return place;
}

/**
 * The waits of the late turns of each conversation. The machine's speed changes from one minute to the next, so the
 * conversations run side by side, and get their late answers in turn while the others wait.
 */
function lateTurns(host, mods, folders = 0) {
  const waiting = [];
  let running = mods.length;
  async function answerNext() {
    if (running === 0 || waiting.length < running) return;
    await sleep(THINKING_MS);
    waiting.shift()();
  }
  const inTurn = () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      answerNext();
    });
  return Promise.all(
    mods.map(async (mod) => {
      const { place, replies } = readingJob(host, folders);
      const waits = await converse(host, place, mod, replies, inTurn).finally(() => {
        running--;
        answerNext();
      });
      return waits.slice(-LATE_TURNS);
    }),
  );
}

/** The model reads one file after another, in a project with this many further folders. */
function readingJob(host, folders) {
  const code = CORPORA.code(CALLS * RESULT_BYTES);
  const textOf = (index) =>
    index % DENSE_EVERY === 0
      ? CORPORA.dense(RESULT_BYTES, index + 1)
      : code.slice(index * RESULT_BYTES, (index + 1) * RESULT_BYTES);
  const files = Array.from({ length: CALLS }, (_, index) => [
    `parts/${index}.${index % DENSE_EVERY ? "ts" : "log"}`,
    textOf(index),
  ]);
  const others = Array.from({ length: folders * FILES_A_FOLDER }, (_, index) => [
    `src/${index % 20}/${index % folders}/${index}.ts`,
    "",
  ]);
  const place = createPlace(Object.fromEntries([...files, ...others]));
  return { place, replies: files.map(([name]) => host.read(place.path(name))) };
}

/** It shows what the host itself spends on the events that ours needs. */
function idleMod() {
  return createPlace({
    ".claude-plugin/plugin.json": { name: "idle" },
    "hooks/hooks.json": { modules: ["./idle.js"] },
    "hooks/idle.js": `function pass($, event, next) { return next(event); }
      function copy($, event, next) { return next({ ...event, init: { ...event.init, body: event.init.body + " " } }); }
      async function* stream($, event, next) { return yield* next(event); }
      export function register(on) {
        on("http.fetch", copy);
        on("session.append", pass);
        on("tool.call", pass);
        on("turn.step", stream);
      }`,
  }).project;
}

/** A list may have 32 MiB, so only the three columns are kept. */
function termList() {
  const rows = customers(TERM_ROWS).trimEnd().split("\n");
  const kept = ([, , , email, phone, , street]) => `${email},${phone},${street}\n`;
  return rows.map((row) => kept(row.split(","))).join("");
}

/** One line in twenty is about one of the same few thousand people. */
function writeLog(path, megabytes) {
  const dense = CORPORA.dense(5 * MB)
    .split("\n")
    .filter((line) => line.includes("@") && !line.includes(","));
  for (let line = 0, written = 0; written < megabytes * MB; ) {
    const lines = Array.from({ length: 10_000 }, () =>
      ++line % 20 === 0
        ? dense[(line / 20) % dense.length]
        : `2026-03-14T09:${10 + (line % 50)}:07Z INFO worker-${line % 16} GET /api/orders/${line} 200 in ${line % 900} ms`,
    );
    const text = `${lines.join("\n")}\n`;
    appendFileSync(path, text);
    written += text.length;
  }
}

async function hashOf(path) {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** The peak memory and the time of `mask` and of `restore`, which must give the file back. */
async function roundTrip(place, name, file) {
  place.write({
    "~/peak.cjs": `process.on("exit", () => require("node:fs").writeFileSync(__dirname + "/peak", "" + process.resourceUsage().maxRSS));`,
  });
  const rows = [];
  const steps = { mask: [file, "~/masked"], restore: ["~/masked", "~/restored"] };
  for (const [command, [from, to]] of Object.entries(steps)) {
    const start = performance.now();
    const line = [process.execPath, "--require", place.path("~/peak.cjs"), CLI, command, place.path(from)];
    const { code, output } = await place.run("sh", ["-c", 'exec "$@" > "$0"', place.path(to), ...line], { timeout: 0 });
    if (code !== 0) throw new Error(output);
    const [ours, seconds] = [(place.read("~/peak") * 1024) / MB, Math.round((performance.now() - start) / 1000)];
    rows.push({
      name: `${command} on ${name} (${seconds} s): peak memory, against 1 GB`,
      limit: 1,
      ours,
      other: 1000,
      unit: "MB",
    });
  }
  const [original, masked, restored] = await Promise.all(
    [file, ...steps.restore].map((each) => hashOf(place.path(each))),
  );
  if (restored !== original || masked === original) throw new Error(`${name} did not make the round trip.`);
  return rows;
}

const MEASURES = {
  /** From an answer to the next request, late in a conversation. */
  async late() {
    const rows = [];
    for (const [name, host] of Object.entries(HOSTS)) {
      const add = (title, ours, other) => rows.push({ name: title, limit: host.limit, ours, other, unit: "ms" });
      const [bare, ours, idle] = await lateTurns(host, [undefined, OURS, ...(host.idle ? [host.idle()] : [])]);
      const [bareLarge, oursLarge] = await lateTurns(host, [undefined, OURS], FOLDERS);
      add(`A late turn of ${name}, against none of ours`, median(ours), median(bare));
      add("The same as a mean, with the turns that bring new values", mean(ours), mean(bare));
      add(`The same with ${FOLDERS} more folders`, median(oursLarge), median(bareLarge));
      if (idle) add("The same with a mod whose hooks do nothing", median(idle), median(bare));
    }
    return rows;
  },

  /** From Claude Code's start to its first request. The places take turns, so that a busy moment slows all. */
  async crowded() {
    const places = {
      none: await prepared(["mask"], "nothing"),
      "300,000 vault entries": await prepared(["mask"], knownValues(ENTRIES).join("\n")),
      "a million terms": await prepared(["terms", "add", "--columns", "email,phone,street"], termList()),
    };
    const times = Object.fromEntries(Object.keys(places).map((name) => [name, []]));
    for (let round = 0; round < STARTS; round++) {
      for (const [name, place] of Object.entries(places)) {
        times[name].push(...(await converse(HOSTS["Claude Code"], place, OURS)));
      }
    }
    const { none, ...crowded } = times;
    return Object.entries(crowded).map(([name, all]) => ({
      name: `Claude Code's first request with ${name}, against none`,
      limit: 1.5,
      ours: median(all),
      other: median(none),
      unit: "ms",
    }));
  },

  /** The file lies in the project, and so is indexed too. */
  csv: () =>
    roundTrip(createPlace({ "customers.csv": customers(500_000) }), "a CSV of 500,000 customers", "customers.csv"),

  log() {
    const place = createPlace();
    writeLog(place.path("app.log"), 500);
    return roundTrip(place, "a log of 500 MB", "app.log");
  },
};

/** A row's target is met if `ours / other` is within its `limit`. */
export async function hostRows(measures = Object.keys(MEASURES)) {
  const rows = [];
  for (const measure of measures) rows.push(...(await MEASURES[measure]()));
  return rows;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(JSON.stringify(await hostRows(process.argv[2] ? process.argv.slice(2) : undefined), null, 2));
}
