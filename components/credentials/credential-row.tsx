"use client";

import { useRouter } from "next/navigation";
import { formatCount, formatDate } from "@/lib/format";
import { api } from "@/lib/trpc-client";
import type { CredentialView } from "@/server/services/credentials/rows";
import { Button } from "../ui/button";
import { Disclosure } from "../ui/disclosure";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";
import { CredentialForm } from "./credential-form";
import { CREDENTIAL_TYPES } from "./questions";

export function CredentialRow({ credential }: { credential: CredentialView }) {
  const { id, name, type, header, origin, monitors, updatedAt } = credential;
  const router = useRouter();
  const { error, run } = useAction();

  async function remove() {
    // One that is in use is refused, with the names of its monitors.
    if (monitors === 0 && !confirm(`Delete ${name}? Its secret cannot be brought back.`)) return;
    await api.deleteCredential.mutate({ credentialId: id });
    router.refresh();
  }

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
        <div className="flex flex-wrap items-center gap-x-4 gap-y-3 border-t pt-4">
          <Button size="sm" variant="danger" aria-label={`Delete ${name}`} onClick={() => run(remove)}>
            Delete
          </Button>
          <ErrorText>{error}</ErrorText>
        </div>
      </div>
    </Disclosure>
  );
}
