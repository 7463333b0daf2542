/// <reference lib="es2024.string" />
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Draft } from "../../core/attest";

export type Texts = Pick<Draft, "bodyText" | "evidenceText">;

/** Deflate looks back no further than this. */
const WINDOW = 32 * 1024;

/** Canonical JSON never holds a line break. */
const joined = ({ bodyText, evidenceText }: Texts) => `${bodyText}\n${evidenceText}`;

export const templateOf = (texts: Texts): string => joined(texts).slice(0, WINDOW).toWellFormed();

/** What a run shares with its template takes a few bytes, so little but its digests and times is left. */
export const packTexts = (texts: Texts, template: string): Buffer =>
  // Small tables and buffers, because setting them up is most of the cost.
  deflateRawSync(joined(texts), { dictionary: Buffer.from(template), memLevel: 4, chunkSize: 1024 });

export function unpackTexts(packed: Uint8Array, template: string): Texts {
  const [bodyText = "", evidenceText = ""] = inflateRawSync(packed, { dictionary: Buffer.from(template) })
    .toString()
    .split("\n");
  return { bodyText, evidenceText };
}
