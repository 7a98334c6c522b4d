// Searches a project for data files, for a host in which each listing is slow. Each line of input is the JSON of the
// project's paths, and is answered by a line with what was found.
import { createInterface } from "node:readline";
import { nodePlatform } from "./platform/node.js";
import { runSync } from "./platform/platform.js";
import { survey } from "./state/sources/survey.js";

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(runSync(survey(nodePlatform, JSON.parse(line)))));
}
