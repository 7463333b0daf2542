import { buildAll, buildCommand } from "./build-steps.mjs";

await (process.argv.includes("--cli") ? buildCommand() : buildAll());
