import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "@/lib/errors";
import { ensureSecret } from "./secret-file";
import type { Settings } from "./settings";

const FORMAT = 1;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Everything that comes of the server's one secret. The secret itself is never in the database. */
export interface Vault {
  /** A key of its own for each purpose. */
  derive(purpose: string): Buffer;
  /** AES-256-GCM. `owner` names the row, so that a sealed value copied to another row does not open. */
  seal(text: string, owner: string): Buffer;
  open(sealed: Uint8Array, owner: string): string;
}

export function vaultOf(secret: string): Vault {
  const derive = (purpose: string) => Buffer.from(hkdfSync("sha256", secret, "assay", purpose, 32));
  const key = derive("sealing");
  return {
    derive,
    seal(text, owner) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(owner));
      return Buffer.concat([Buffer.of(FORMAT), nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]);
    },
    open(sealed, owner) {
      try {
        const decipher = createDecipheriv("aes-256-gcm", key, sealed.subarray(1, 1 + NONCE_BYTES));
        decipher.setAAD(Buffer.from(owner)).setAuthTag(sealed.subarray(-TAG_BYTES));
        return Buffer.concat([
          decipher.update(sealed.subarray(1 + NONCE_BYTES, -TAG_BYTES)),
          decipher.final(),
        ]).toString();
      } catch {
        throw new Problem("unavailable", "A stored secret cannot be opened with this server's ASSAY_SECRET.");
      }
    },
  };
}

export async function openVault({ secret, dataDir }: Settings): Promise<Vault> {
  if (secret) return vaultOf(secret);
  const file = join(dataDir, "secret");
  await ensureSecret(file, () => randomBytes(32).toString("base64url"));
  return vaultOf((await readFile(file, "utf8")).trim());
}
