import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { currentCommit } from "./commit.mjs";
import { ROOT } from "./root.mjs";

const DIST = join(ROOT, "dist");
const ENTRIES = { assay: "server/cli/main.ts", "job-process": "server/worker/job-process.ts" };
/** Packages that find their own files at run time, or that the command shares with the web app. */
const EXTERNAL = ["next", "react", "react-dom", "pg", "pino", "graphile-worker", "nodemailer"];
/** A command that is running may still load the chunks of its own build. */
const OLD_CHUNK_MS = 60 * 60 * 1000;

/** In files of their own, the validators of the other OpenAPI versions are not even parsed. */
const separateValidators = {
  name: "separate-validators",
  setup(bundler) {
    bundler.onLoad({ filter: /generated[\\/]openapi-.+\.cjs$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: "copy",
    }));
  },
};

/** zod's namespace would bring its messages in every language, and parsing them slows each start. */
const englishOnly = {
  name: "english-only",
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};

/** Split at each `import()`, so that a subcommand loads only its own code. Minifying would not make it start sooner. */
export async function bundleCommand() {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES,
    outdir: DIST,
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    external: EXTERNAL,
    plugins: [separateValidators, englishOnly],
    define: { "process.env.ASSAY_BUILD_COMMIT": JSON.stringify(currentCommit()) },
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    logLevel: "silent",
  });
  mkdirSync(DIST, { recursive: true });
  // Entries go last and every file appears whole, so a build never breaks a command that starts meanwhile.
  const isEntry = (file) => basename(file.path, ".js") in ENTRIES;
  for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    const draft = `${file.path}.${process.pid}`;
    const shebang = isEntry(file) && !file.text.startsWith("#!") ? "#!/usr/bin/env node\n" : "";
    writeFileSync(draft, shebang + file.text, { mode: isEntry(file) ? 0o755 : 0o644 });
    renameSync(draft, file.path);
  }
  for (const file of readdirSync(DIST).map((name) => join(DIST, name))) {
    if (Date.now() - statSync(file, { throwIfNoEntry: false })?.mtimeMs > OLD_CHUNK_MS) rmSync(file, { force: true });
  }
}
