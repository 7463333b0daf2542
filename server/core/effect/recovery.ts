import type { Reason } from "@/lib/effect/result";

const NO_WRITE = "Do not write again.";
const AGAIN = "verify again with a new idempotency_key";

/** None of them ever permits another write: a record that was not seen may still exist. */
const STEPS: Record<Reason, string> = {
  matches: "The write took effect; carry on from the record that is named here.",
  differs: "A record with the marker exists. Have a person review the named fields on it.",
  several:
    "Have a person compare the marked records before any is changed or removed; one may only repeat another's text.",
  "none-found": `Not seeing a record does not show that the write failed. Wait, then ${AGAIN}; if it stays unseen, ask a person.`,
  "only-quoted": `The marker is only in a quotation, so the record itself may not be listed yet. Wait, then ${AGAIN}, or ask a person.`,
  masked: "A field holds a secret, which Assay does not record, so a person must compare it.",
  "rate-limited": `Wait for retryAfterSeconds, then ${AGAIN}.`,
  refused: `Have a person check the connection's secret and what it may read, then ${AGAIN}.`,
  unreachable: `Wait, then ${AGAIN}.`,
  unreadable: "Have a person check the connection's address, itemsPath and idField against the reply in the receipt.",
  "out-of-scope": "Have a person check where the list has moved, and add a connection for that place.",
  "cut-short": "Have a person search the receiving system for the marker.",
  "more-pages":
    "Have a person search for the marker, or add a connection with nextPath and cursorParameter, a narrower list, or unpaged.",
  shifting: `Wait until the list is quieter, then ${AGAIN}.`,
};

export const recoveryFor = (reason: Reason): string => `${NO_WRITE} ${STEPS[reason]}`;
