import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Source } from "@/lib/effect/result";
import { Problem } from "@/lib/errors";
import { FIXTURE_URL } from "../../core/effect/fixture";
import { inScope } from "../../core/effect/github";
import { strictObject } from "../../core/suite/strict-object";
import { idOf } from "../monitors/fields";
import { inWorkspace } from "../monitors/workspace-lock";
import { spend } from "../rate-limits";
import { defineUseCase } from "../use-case";
import { repositoryName } from "./connection-input";
import { findConnection, sourceOf } from "./connections";
import { contractSchema, contractsOf, contractView, instructionFor, keyText } from "./contracts";
import { expectedText } from "./expected";

const CONTRACTS_PER_MINUTE = 600;

/** Closed at both ends and of one length, so that no marker is the start of another. */
const newMarker = () => `assay-${randomBytes(16).toString("hex")}-effect`;

function placeIn(source: Source, repository: string | undefined): { target: string; repository: string | null } {
  if (source.adapter === "fixture") return { target: FIXTURE_URL, repository: repository ?? null };
  if (source.adapter === "http") {
    if (repository) throw new Problem("bad-input", "An http connection has no repository; leave that out.");
    return { target: source.url, repository: null };
  }
  if (!repository) throw new Problem("bad-input", "A contract on a github connection needs a repository.");
  const allowed = inScope(source, repository);
  if (!allowed) throw new Problem("forbidden", `${repository} is outside the scope of this connection.`);
  return { target: `${source.url}/repos/${allowed.toLowerCase()}/issues`, repository: allowed };
}

export const registerContract = defineUseCase({
  name: "registerContract",
  description:
    "Call this before a write to another system. Records what the write should produce, and gives a marker to put in it, so that verify_effect can find it if the reply is lost. A contract never changes.",
  effect: "writes",
  access: "workspace",
  route: "POST /contracts",
  example: {
    connection_id: "7d1f6c1e-52b8-4d0a-9a57-0c3e8f4b21aa",
    repository: "acme/shop",
    correlation_key: "refund-1042",
    expected: { title: "Refund order 1042", required_labels: ["billing"], state: "open" },
    idempotency_key: "register-refund-1042",
  },
  input: strictObject({
    connection_id: idOf("connection"),
    repository: repositoryName.optional().describe("For GitHub: the owner/name that will be written to."),
    correlation_key: keyText.describe(
      "Your own name for the one effect that you intend. Contracts that share it and their list share a marker.",
    ),
    expected: z
      .record(z.string(), z.unknown())
      .describe(
        "What the record must be. For GitHub and the fixture, any of `title`, `required_labels` and `state`; for a collection, values by dotted path.",
      ),
    idempotency_key: keyText.describe("Sent again with the same content, it gives the same contract."),
  }),
  output: contractSchema.extend({ instruction: z.string() }),
  async handler(input, { runtime, actor: { workspaceId } }) {
    const { idempotency_key, correlation_key } = input;
    const connection = await findConnection(runtime.db, workspaceId, input.connection_id);
    const source = sourceOf(connection);
    const content = {
      ...placeIn(source, input.repository),
      connection_id: connection.id,
      correlation_key,
      expected: expectedText(input.expected, source),
    };
    const refusal = "This workspace has registered too many contracts";
    await spend(runtime.db, { key: `contracts ${workspaceId}`, perMinute: CONTRACTS_PER_MINUTE, refusal });

    const row = await inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const own = contractsOf(transaction, workspaceId);
      const first = await own.where("idempotency_key", "=", idempotency_key).executeTakeFirst();
      if (first) return first;
      // An agent that starts over registers again. With a new marker, its second write would pass as the only one.
      const sibling = await own
        .where("correlation_key", "=", correlation_key)
        .where("target", "=", content.target)
        .limit(1)
        .executeTakeFirst();
      const created_at = runtime.now();
      const marked = {
        marker: sibling?.marker ?? newMarker(),
        marker_issued_at: sibling?.marker_issued_at ?? created_at,
      };
      return transaction
        .insertInto("effect_contracts")
        .values({ ...content, ...marked, workspace_id: workspaceId, idempotency_key, created_at })
        .returningAll()
        .executeTakeFirstOrThrow();
    });
    const changed = (["connection_id", "repository", "correlation_key", "expected"] as const).find(
      (field) => row[field] !== content[field],
    );
    if (changed)
      throw new Problem(
        "conflict",
        `This idempotency_key names a contract whose ${changed} differs, and a contract never changes.`,
      );
    const place = source.adapter === "http" ? `the record's ${source.markerField}` : "the issue's body";
    return { ...contractView(row), instruction: instructionFor(place) };
  },
});
