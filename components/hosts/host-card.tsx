"use client";

import { useRouter } from "next/navigation";
import { api } from "@/lib/trpc-client";
import type { HostView } from "@/server/services/hosts/rows";
import { ActionButton } from "../account/action-button";
import { Age } from "../ui/age";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { Disclosure } from "../ui/disclosure";
import { ErrorText } from "../ui/field";
import { Notice } from "../ui/notice";
import { StatusMark } from "../ui/status-mark";
import { useAction } from "../ui/use-action";
import { PublicPageForm } from "./public-page-form";

function Instructions({ host: { host, proof } }: { host: HostView }) {
  return (
    <div className="space-y-2 px-4 pb-4 text-sm sm:px-5">
      <p>Publish this text, and leave it there:</p>
      <CodeBlock what={`the text for ${host}`}>{proof.text}</CodeBlock>
      {proof.recordName && (
        <>
          <p>Either as a TXT record named</p>
          <CodeBlock what={`the record's name for ${host}`}>{proof.recordName}</CodeBlock>
        </>
      )}
      <p>{proof.recordName ? "or as" : "As"} a line of the file at</p>
      <CodeBlock what={`the file's address for ${host}`}>{`https://${host}${proof.filePath}`}</CodeBlock>
    </div>
  );
}

export function HostCard({ host }: { host: HostView }) {
  const { id: hostId, host: name, proved, provedBy, checkedAt, failure } = host;
  const router = useRouter();
  const { busy, error, run } = useAction();
  const change = (action: () => Promise<unknown>) => busy || run(() => action().then(router.refresh));

  return (
    <Card flush>
      <div className="space-y-3 p-4 sm:px-5">
        <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
          <div className="min-w-0 flex-1 basis-64">
            <h2 className="font-mono font-medium break-all">{name}</h2>
            <p role="status" className="mt-1 flex gap-2 text-sm text-muted">
              <StatusMark status={proved ? (failure ? "warning" : "pass") : "waiting"} label="" className="mt-0.5" />
              <span>
                {proved ? `Proved by ${provedBy === "dns" ? "its TXT record" : "its file"}` : "Not proved"}
                {checkedAt && (
                  <>
                    , checked <Age of={checkedAt} />
                  </>
                )}
              </span>
            </p>
          </div>
          <div className="flex items-start gap-2">
            <Button
              size="sm"
              aria-disabled={busy}
              aria-label={`Check now: ${name}`}
              onClick={() => change(() => api.proveHost.mutate({ hostId }))}
            >
              Check now
            </Button>
            <ActionButton
              label="Remove"
              what={name}
              variant="danger"
              question={proved ? `Remove ${name}? Monitors will no longer write to it.` : undefined}
              act={() => api.deleteHost.mutate({ hostId })}
            />
          </div>
        </div>
        <ErrorText>{error}</ErrorText>
        {failure && (
          <Notice status="warning" title={proved ? "The proof is missing, and will lapse" : "The text was not found"}>
            {failure}
          </Notice>
        )}
      </div>
      <Disclosure summary={<span className="text-sm font-medium">How to prove it</span>} open={!proved || !!failure}>
        <Instructions host={host} />
      </Disclosure>
      {proved && <PublicPageForm host={host} />}
    </Card>
  );
}
