import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { link, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { prepareDataFolder } from "./data-folder";

/** Written beside its place and then put there, so that no reader ever finds half a secret. */
export async function placeSecret(file: string, content: string, place = rename): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await writeFile(draft, content, { mode: 0o600, flush: true });
    await place(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Makes a secret in the data folder on first start. */
export async function ensureSecret(file: string, generate: () => string): Promise<void> {
  if (existsSync(file)) return;
  await prepareDataFolder(dirname(file));
  // Unlike a rename, a link fails when another instance has just made the secret, and that one then stands.
  await placeSecret(file, generate(), link).catch((error) => {
    if (!existsSync(file)) throw error;
  });
}
