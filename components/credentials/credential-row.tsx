"use client";

import { formatCount, formatDate } from "@/lib/format";
import { api } from "@/lib/trpc-client";
import type { CredentialView } from "@/server/services/credentials/rows";
import { ActionButton } from "../account/action-button";
import { Disclosure } from "../ui/disclosure";
import { CredentialForm } from "./credential-form";
import { CREDENTIAL_TYPES } from "./questions";

export function CredentialRow({ credential }: { credential: CredentialView }) {
  const { id, name, type, header, origin, monitors, updatedAt } = credential;
  // One that is in use is refused, with the names of its monitors.
  const question = monitors === 0 ? `Delete ${name}? Its secret cannot be brought back.` : undefined;

  const summary = (
    <span className="min-w-0">
      <span className="flex flex-wrap items-baseline gap-x-3">
        <span className="font-medium">{name}</span>
        <span className="font-mono text-[0.8125rem] break-all">{origin}</span>
      </span>
      <span className="text-sm text-muted">
        {header ? `${header} header` : CREDENTIAL_TYPES[type].title} · used by {formatCount(monitors, "monitor")} ·
        stored {formatDate(updatedAt)}
      </span>
    </span>
  );
  return (
    <Disclosure summary={summary}>
      <div className="space-y-5 px-4 pt-2 pb-5 sm:px-5">
        <CredentialForm stored={credential} />
        <div className="border-t pt-4">
          <ActionButton
            label="Delete"
            what={name}
            variant="danger"
            question={question}
            act={() => api.deleteCredential.mutate({ credentialId: id })}
          />
        </div>
      </div>
    </Disclosure>
  );
}
