// Runs a program from the project's packages, first installing and generating what a fresh clone lacks.
import { generateSources } from "./build-steps.mjs";
import { runOrExit } from "./run.mjs";

const [program, ...args] = process.argv.slice(2);
await generateSources();
await runOrExit(program, args);
