import { Problem } from "@/lib/errors";
import { FREE_RUNS_PER_HOUR } from "@/lib/prices";
import { commit } from "../../billing/ledger/commit";
import { release, renewReservations, reserve } from "../../billing/ledger/reserve";
import type { Runtime } from "../../runtime/runtime";
import type { Actor } from "../access";
import { RENEW_MS } from "../monitor-runs/claim";
import type { Payer } from "./payer";
import { refusalProblem } from "./wording";

/** Pays from the workspace's ledger, within its ceiling and that of the key that asks. */
export function workspacePayer({ db, now, background, settings }: Runtime, actor: Actor): Payer {
  const { workspaceId } = actor;
  const keyId = actor.via === "key" ? actor.keyId : null;
  return {
    id: `workspace ${workspaceId}`,
    workspaceId,
    freeRunsPerHour: FREE_RUNS_PER_HOUR.workspace,
    async reserve({ kind, micros }) {
      const [reservation] = await db
        .transaction()
        .execute((transaction) => reserve(transaction, [{ workspaceId, micros }], now(), keyId));
      if (!reservation) throw new Problem("not-found", "This workspace has been deleted.");
      if (typeof reservation !== "string") throw refusalProblem(reservation, settings);
      const renewal = setInterval(() => background.add(renewReservations(db, [reservation])), RENEW_MS);
      return {
        commit: (transaction, { receiptId, ...run }) =>
          commit(transaction, [{ ...run, workspaceId, kind, reservation }], now(), { keyId, receiptId }),
        release() {
          clearInterval(renewal);
          return release(db, reservation);
        },
      };
    },
  };
}
