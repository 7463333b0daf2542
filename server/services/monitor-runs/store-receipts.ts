import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { sql } from "kysely";
import type { Database } from "@/db/client";
import { type Digest, receiptId } from "@/lib/receipt/format";
import type { Draft } from "../../core/attest";
import type { Signer } from "../../core/signing";
import type { CompletedRun } from "../monitors/kinds/kind";
import { holdBodies } from "../receipts/bodies";
import { publishKey } from "../receipts/keys";
import { packTexts, templateOf } from "../receipts/template";
import { storeReceipt } from "../receipts/write";
import type { Claim } from "./claim";
import { DAY_MS } from "./retention";
import { insertRows } from "./rows";

/** What a run takes when its template fits: two digests, a time, and the headers that always vary. */
const FITTING_BYTES = 300;

type Kept = Pick<Claim, "template" | "template_waste" | "bodies_key">;

/** A new template is made once a poor one has wasted as much as the new one costs, which bounds the loss either way. */
function packed({ template, template_text, template_waste }: Claim, draft: Draft) {
  const fresh = templateOf(draft);
  if (template_text !== null) {
    const body = packTexts(draft, template_text);
    const waste = Math.max(template_waste + body.length - FITTING_BYTES, 0);
    if (waste < fresh.length) return { body, template, template_waste: waste };
  }
  return { body: packTexts(draft, fresh), template: template + 1, template_waste: 0, fresh };
}

/** Signs and stores a batch's receipts. Gives what each monitor's state must keep for its next one. */
export async function storeRunReceipts(
  transaction: Database,
  signer: Signer,
  runs: { claim: Claim; at: Date; run: CompletedRun }[],
): Promise<Map<string, Kept>> {
  const kept = new Map<string, Kept>();
  const rows: Record<"receipts" | "templates" | "links", object[]> = { receipts: [], templates: [], links: [] };
  const bodies = new Map<Digest, Uint8Array>();
  await publishKey(transaction, signer.publicKey);

  for (const { claim, at, run } of runs) {
    const monitor_id = claim.id;
    if (!("draft" in run.receipt)) {
      await storeReceipt(transaction, run.receipt, { signer, expiresAt: null, monitorId: monitor_id });
      continue;
    }
    const { kind, draft } = run.receipt;
    const { body, template, template_waste, fresh } = packed(claim, draft);
    if (fresh !== undefined) rows.templates.push({ monitor_id, number: template, since: at, content: fresh });
    const { digest } = draft;
    const { kid, value: signature } = signer.sign(digest);
    const texts = { body: `\\x${body.toString("hex")}`, template };
    rows.receipts.push({
      id: receiptId(digest),
      kind,
      digest,
      issued_at: at,
      ...texts,
      kid,
      signature,
      monitor_id,
    });

    // A link lasts to the end of the day, so an unchanged reply touches it once a day.
    const named_until = new Date((Math.floor(at.getTime() / DAY_MS) + 1) * DAY_MS);
    const bodies_key = createHash("sha256")
      .update(`${+named_until} ${[...draft.bodies.keys()]}`)
      .digest("base64url");
    for (const [name, content] of bodies_key === claim.bodies_key ? [] : draft.bodies) {
      bodies.set(name, content);
      rows.links.push({ monitor_id, digest: name, named_until });
    }
    kept.set(monitor_id, { template, template_waste, bodies_key });
  }

  await holdBodies(transaction, [...bodies.keys()], async (digest) => {
    const content = bodies.get(digest) as Uint8Array;
    return { size: content.length, content: await promisify(gzip)(content) };
  });
  const prolong = sql`on conflict (monitor_id, digest) do update set named_until = excluded.named_until
    where monitor_bodies.named_until < excluded.named_until`;
  await insertRows(transaction, "monitor_bodies", rows.links, prolong);
  await insertRows(transaction, "receipt_templates", rows.templates);
  await insertRows(transaction, "receipts", rows.receipts);
  return kept;
}
