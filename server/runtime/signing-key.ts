import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, Problem } from "@/lib/errors";
import { generateSigningKey, type Signer, signerFrom } from "../core/signing";
import { ensureSecret, placeSecret } from "./secret-file";
import type { Settings } from "./settings";

const ownKeyFile = ({ dataDir }: Settings) => join(dataDir, "signing-key.pem");

function signerOf(pem: string, source: string): Signer {
  try {
    return signerFrom(pem);
  } catch {
    throw new Problem("unavailable", `${source} does not hold an Ed25519 private key in PEM form.`);
  }
}

async function readSigner(file: string): Promise<Signer> {
  const pem = await readFile(file, "utf8").catch((error) => {
    throw new Problem("unavailable", `The signing key cannot be read (${messageOf(error)}).`);
  });
  return signerOf(pem, file);
}

/** Gives the key to sign with now. A file is read for each use, which is how a running server sees a rotation. */
export async function openSigningKey(settings: Settings): Promise<() => Promise<Signer>> {
  if (settings.signingKey) {
    // Many hosts keep a setting on one line, with its line breaks written as \n.
    const signer = signerOf(settings.signingKey.replaceAll("\\n", "\n"), "ASSAY_SIGNING_KEY");
    return async () => signer;
  }
  const file = settings.signingKeyFile ?? ownKeyFile(settings);
  if (!settings.signingKeyFile) await ensureSecret(file, generateSigningKey);
  await readSigner(file);
  // Callers must not be told where the key is kept.
  return () => readSigner(file).catch((problem) => Promise.reject(new Error(messageOf(problem))));
}

/** Replaces the key in the data folder. Its public half was stored before it signed anything, and stays published. */
export async function rotateSigningKey(settings: Settings): Promise<Signer> {
  if (settings.signingKey || settings.signingKeyFile) {
    const setting = settings.signingKey ? "ASSAY_SIGNING_KEY" : "ASSAY_SIGNING_KEY_FILE";
    throw new Problem("bad-input", `The signing key comes from ${setting}; put a new key there to rotate it.`);
  }
  const file = ownKeyFile(settings);
  if (!existsSync(file)) {
    throw new Problem(
      "not-found",
      `There is no signing key in ${settings.dataDir}; set ASSAY_DATA_DIR to the server's data folder.`,
    );
  }
  await placeSecret(file, generateSigningKey());
  return readSigner(file);
}
