// Checks an Assay receipt's digests and signature with Node's standard library alone.
//
//   node examples/verify-receipt.mjs receipt.json jwks.json
//
// Exits 0 when both hold, 1 when one does not, and 2 when a file cannot be read.
import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

/** RFC 8785: members sorted by their UTF-16 code units, and values as ECMAScript writes them. */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join(",")}}`;
}

const digestOf = (content) => `sha256:${createHash("sha256").update(content).digest("hex")}`;

/** Node skips what it cannot decode, so only text that encodes back to itself is accepted. */
function decode(text, encoding) {
  const bytes = Buffer.from(String(text), encoding);
  return bytes.toString(encoding) === text ? bytes : undefined;
}

function digestsHold({ body, digest, evidence, bodies }) {
  const named = new Set(evidence.flatMap(({ request, response }) => [request.body, response?.body]).filter(Boolean));
  const isRecorded = (name) => {
    const bytes = decode(bodies[name], "base64");
    return bytes !== undefined && digestOf(bytes) === name;
  };
  return (
    digestOf(canonical(body)) === digest &&
    digestOf(canonical(evidence)) === body.evidenceDigest &&
    Object.keys(bodies).length === named.size &&
    [...named].every(isRecorded)
  );
}

/** Only a key from the issuer's key set counts, never one inside the receipt. */
function signatureHolds({ format, digest, signature }, { keys }) {
  const key = keys.find(({ kid, crv }) => kid === signature?.kid && crv === "Ed25519");
  const value = decode(signature?.value, "base64url");
  if (!key || !value) return false;
  return verify(null, Buffer.from(`${format}\n${digest}`), createPublicKey({ key, format: "jwk" }), value);
}

try {
  if (process.argv.length !== 4) throw new Error("Usage: node verify-receipt.mjs <receipt.json> <jwks.json>");
  const [receipt, keySet] = process.argv
    .slice(2)
    .map((path) => JSON.parse(new TextDecoder().decode(readFileSync(path))));
  if (receipt.format !== "assay-receipt/1") throw new Error("This is not an assay-receipt/1.");
  const [digests, signature] = [digestsHold(receipt), signatureHolds(receipt, keySet)];
  console.log(`digests:   ${digests ? "hold" : "DO NOT HOLD"}\nsignature: ${signature ? "holds" : "DOES NOT HOLD"}`);
  process.exitCode = digests && signature ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
