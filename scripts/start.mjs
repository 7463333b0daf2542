import { pathToFileURL } from "node:url";
import { buildCommand, ensureBuilt } from "./build-steps.mjs";
import { COMMAND } from "./root.mjs";

const args = process.argv.slice(2);
await (args.includes("--dev") ? buildCommand() : ensureBuilt());

// The server takes over this process, so signals reach it directly and no parent can leave it behind.
process.env.NEXT_TELEMETRY_DISABLED = "1";
process.argv = [process.execPath, COMMAND, "serve", ...args];
await import(pathToFileURL(COMMAND).href);
