import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { Problem } from "@/lib/errors";

/** 32 MB a hash. Each stored hash names its own cost, so this can be raised. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;
const MAX_WAITING = 100;

// Name lookups and files need the rest of Node's four pool threads.
const inTurn = pLimit(2);
const scryptAsync = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  if (inTurn.pendingCount >= MAX_WAITING)
    throw new Problem("unavailable", "Too many people are signing in at once; try again in a moment.", 10);
  // Keyboards differ in how they compose the same accented letter.
  return inTurn(scryptAsync, password.normalize("NFKC"), salt, KEY_BYTES, { ...cost, maxmem: 256 * cost.N * cost.r });
}

const format = (salt: Buffer, key: Buffer) =>
  ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64"), key.toString("base64")].join("$");

const MATCHES_NOTHING = format(randomBytes(16), randomBytes(KEY_BYTES));

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  return format(salt, await derive(password, salt, COST));
}

/** Takes as long with no hash as with one, so that the time does not tell whether an account exists. */
export async function passwordMatches(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, N, r, p, salt = "", key = ""] = (hash ?? MATCHES_NOTHING).split("$");
  const derived = await derive(password, Buffer.from(salt, "base64"), { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, "base64"));
}
