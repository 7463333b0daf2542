import { createHash, createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { Problem } from "@/lib/errors";
import { type Digest, type PublicKey, type Signature, signedText } from "@/lib/receipt/format";
import { canonicalJson } from "./canonical";

export interface Signer {
  publicKey: PublicKey;
  sign(digest: Digest): Signature;
}

/** A new Ed25519 private key, as PKCS #8 PEM. */
export const generateSigningKey = (): string =>
  generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }) as string;

function readPrivateKey(pem: string): KeyObject | undefined {
  try {
    return createPrivateKey(pem);
  } catch {
    return undefined;
  }
}

export function signerFrom(pem: string): Signer {
  const privateKey = readPrivateKey(pem);
  if (privateKey?.asymmetricKeyType !== "ed25519") {
    throw new Problem("bad-input", "The signing key is not an Ed25519 private key in PEM form.");
  }
  const key = {
    kty: "OKP",
    crv: "Ed25519",
    x: createPublicKey(privateKey).export({ format: "jwk" }).x as string,
  } as const;
  // The RFC 7638 thumbprint, so that a key has the same id wherever it is used.
  const kid = createHash("sha256").update(canonicalJson(key)).digest("base64url");
  return {
    publicKey: { ...key, kid, alg: "EdDSA", use: "sig" },
    sign: (digest) => ({ kid, value: sign(null, Buffer.from(signedText(digest)), privateKey).toString("base64url") }),
  };
}
