import type { TestProject } from "vitest/node";
import { messageOf } from "@/lib/errors";
import { bundleCommand } from "@/scripts/bundle-command.mjs";
import { generateValidators } from "@/scripts/generate-validators.mjs";
import { removeAbandonedDataDirs, removeDataDir, temporaryDataDir } from "./temporary-folder";

declare module "vitest" {
  interface ProvidedContext {
    databaseDir: string;
    commandBuildError: string | null;
  }
}

export default async function setup(project: TestProject) {
  await generateValidators();
  // A command that does not build fails its own tests, and lets the others run.
  project.provide("commandBuildError", await bundleCommand().then(() => null, messageOf));
  await removeAbandonedDataDirs();
  const databaseDir = temporaryDataDir();
  project.provide("databaseDir", databaseDir);
  return () => removeDataDir(databaseDir);
}
