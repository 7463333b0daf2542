import canonicalize from "canonicalize";
import { Problem } from "../errors";
import { arrayOf, isObject, objectOf } from "../json";
import { bodiesNamedBy, type Digest, type KeySet, RECEIPT_FORMAT, type Receipt, signedText } from "./format";

/** `holds` is null when it cannot be told. */
export interface Fact {
  holds: boolean | null;
  detail: string;
}

export interface Verification {
  receipt: Receipt;
  digests: Fact;
  signature: Fact;
}

const encoder = new TextEncoder();

/** Undefined unless the text is the one way to write those bytes, so that no changed character goes unnoticed. */
export function fromBase64(text: unknown): Uint8Array<ArrayBuffer> | undefined {
  try {
    const binary = atob(text as string);
    if (btoa(binary) !== text) return undefined;
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}

function fromBase64Url(text: unknown): Uint8Array<ArrayBuffer> | undefined {
  if (typeof text !== "string" || !/^[\w-]+$/.test(text)) return undefined;
  const padding = "=".repeat((4 - (text.length % 4)) % 4);
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/") + padding);
}

async function digestOfBytes(bytes: Uint8Array<ArrayBuffer>): Promise<Digest> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256:${Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

async function hasDigest(value: unknown, digest: unknown): Promise<boolean> {
  try {
    return (await digestOfBytes(encoder.encode(canonicalize(value)))) === digest;
  } catch {
    // What has no canonical form was never digested.
    return false;
  }
}

function readReceipt(value: unknown): Receipt {
  if (!isObject(value) || typeof value.format !== "string" || !value.format.startsWith("assay-receipt/")) {
    throw new Problem("bad-input", `This is not an Assay receipt: it has no "format": "${RECEIPT_FORMAT}".`);
  }
  if (value.format !== RECEIPT_FORMAT) {
    throw new Problem("bad-input", `This receipt is in a format other than ${RECEIPT_FORMAT}, the one known here.`);
  }
  const present = {
    body: isObject(value.body),
    digest: typeof value.digest === "string",
    signature: value.signature === null || isObject(value.signature),
    evidence: Array.isArray(value.evidence) && value.evidence.every((item) => isObject(objectOf(item).request)),
    bodies: isObject(value.bodies),
  };
  const missing = Object.entries(present).find(([, sound]) => !sound);
  if (missing) throw new Problem("bad-input", `This receipt is damaged: its "${missing[0]}" is missing or malformed.`);
  return value as unknown as Receipt;
}

export function readKeySet(value: unknown): KeySet {
  if (!isObject(value) || !Array.isArray(value.keys)) {
    throw new Problem("bad-input", 'The keys are not a JSON Web Key Set: there is no "keys" list.');
  }
  return value as unknown as KeySet;
}

async function checkDigests({ body, digest, evidence, bodies }: Receipt): Promise<Fact> {
  const broken = (detail: string): Fact => ({ holds: false, detail });
  if (!(await hasDigest(body, digest))) return broken("The body does not match the receipt's digest.");
  if (!(await hasDigest(evidence, body.evidenceDigest))) return broken("The evidence does not match its digest.");

  const named = bodiesNamedBy(evidence);
  if (Object.keys(bodies).some((key) => !named.has(key as Digest))) {
    return broken("The receipt holds a recorded body that no exchange names.");
  }
  for (const name of named) {
    const bytes = fromBase64(bodies[name]);
    if (!bytes || (await digestOfBytes(bytes)) !== name) return broken("A recorded body is missing or was changed.");
  }
  return { holds: true, detail: "The body, the evidence and every recorded body match their digests." };
}

async function checkSignature({ signature, digest }: Receipt, keys: KeySet | undefined): Promise<Fact> {
  if (!signature) return { holds: keys ? false : null, detail: "The receipt is not signed: only a server signs." };
  if (!keys) return { holds: null, detail: "The issuer's public keys were not given." };

  const candidates = arrayOf(keys.keys)
    .map(objectOf)
    .filter((key) => key.kid === signature.kid && key.kty === "OKP" && key.crv === "Ed25519");
  if (candidates.length === 0) return { holds: false, detail: "The key that it names is not one of the given keys." };

  const value = fromBase64Url(signature.value);
  for (const candidate of candidates) {
    const raw = fromBase64Url(candidate.x);
    if (!value || raw?.length !== 32) continue;
    const key = await crypto.subtle.importKey("raw", raw, "Ed25519", false, ["verify"]);
    if (await crypto.subtle.verify("Ed25519", key, value, encoder.encode(signedText(digest)))) {
      return { holds: true, detail: `Signed by key ${signature.kid}.` };
    }
  }
  return { holds: false, detail: "The signature was not made by the key that it names." };
}

/** Checks digests and signature. Only `keys` are trusted: nothing in a receipt can vouch for it. */
export async function verifyReceipt(value: unknown, keys?: KeySet): Promise<Verification> {
  const receipt = readReceipt(value);
  const [digests, signature] = await Promise.all([checkDigests(receipt), checkSignature(receipt, keys)]);
  return { receipt, digests, signature };
}
