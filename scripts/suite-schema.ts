import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { suiteJsonSchema } from "@/server/core/suite/format";
import { ROOT } from "./root.mjs";
import { runOrExit } from "./run.mjs";

const path = join(ROOT, "public/suite.schema.json");
writeFileSync(path, JSON.stringify(suiteJsonSchema()));
await runOrExit("biome", ["format", "--write", path]);
