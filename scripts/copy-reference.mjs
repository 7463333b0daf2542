import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./root.mjs";

const FILES = ["swagger-ui-bundle.js", "swagger-ui.css", "LICENSE"];

/** The interactive reference is served as it was published: bundling it again would only slow the build. */
export function copyReference() {
  for (const file of FILES) {
    cpSync(join(ROOT, "node_modules", "swagger-ui-dist", file), join(ROOT, "public", "vendor", "swagger-ui", file));
  }
}
