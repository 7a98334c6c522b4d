// Searches a project for data files, for a host in which each listing is slow. Each line of input has an id and the
// project's paths, and is answered by a line with that id and what was found.
import { createInterface } from "node:readline";
import { nodePlatform } from "./platform/node.js";
import { runSync } from "./platform/platform.js";
import { survey } from "./state/sources/survey.js";

for await (const line of createInterface({ input: process.stdin })) {
  const { id, paths } = JSON.parse(line);
  console.log(JSON.stringify({ id, found: runSync(survey(nodePlatform, paths)) }));
}
