import { createHash, randomBytes } from "node:crypto";

/** A token has 256 random bits, so a fast hash is enough to keep a copy of the database from revealing it. */
export const hashOf = (token: string): Buffer => createHash("sha256").update(token).digest();

export function newToken(prefix = ""): { token: string; hash: Buffer } {
  const token = prefix + randomBytes(32).toString("hex");
  return { token, hash: hashOf(token) };
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const later = (from: Date, ms: number): Date => new Date(from.getTime() + ms);
