import type { Digest } from "@/lib/receipt/format";
import type { Stamp } from "../../core/attest";
import type { Runtime } from "../../runtime/runtime";

export const stampOf = ({ settings }: Runtime, at: Date, previous: Digest | null): Stamp => ({
  issuer: settings.url,
  commit: settings.commit,
  issuedAt: at.toISOString(),
  previous,
});
