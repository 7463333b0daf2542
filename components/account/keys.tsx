"use client";

import { useRouter } from "next/navigation";
import { formatDate } from "@/lib/format";
import { api } from "@/lib/trpc-client";
import { KeyCeiling } from "../metering/key-ceiling";
import { Age } from "../ui/age";
import { CodeBlock } from "../ui/code-block";
import { Notice } from "../ui/notice";
import { ActionButton } from "./action-button";
import { ActionForm, SelectField, TextField } from "./action-form";
import { Row, Rows } from "./row";
import type { Answer } from "./types";

const SCOPES = { read: "Read-only", full: "Full" };

export function NewKeyForm() {
  const router = useRouter();
  async function act(value: (name: string) => string) {
    const { key } = await api.createKey.mutate({ name: value("name"), scope: value("scope") as keyof typeof SCOPES });
    router.refresh();
    return (
      <Notice status="pass" title="Copy the key now">
        <p className="mb-2">Only its hash is kept, so it cannot be shown again.</p>
        <CodeBlock what="the key">{key}</CodeBlock>
      </Notice>
    );
  }
  return (
    <ActionForm label="Create key" act={act} row clears>
      <TextField label="Name" name="name" maxLength={80} placeholder="What will use it" autoComplete="off" />
      <SelectField label="Access" name="scope" options={SCOPES} />
    </ActionForm>
  );
}

export function KeyList({ keys }: { keys: Answer<"listKeys"> }) {
  return (
    <Rows label="API keys">
      {keys.map(({ id, name, scope, ending, createdBy, createdAt, usedAt, revocable, spent, ceiling }) => (
        <Row
          key={id}
          title={name}
          tags={[SCOPES[scope]]}
          below={scope === "full" && <KeyCeiling {...{ id, name, spent, ceiling, revocable }} />}
          detail={
            <>
              <code className="inline-code">…{ending}</code> · made by {createdBy} on {formatDate(createdAt)} ·{" "}
              {usedAt ? (
                <>
                  last used <Age of={usedAt} />
                </>
              ) : (
                "never used"
              )}
            </>
          }
        >
          {revocable && (
            <ActionButton
              label="Revoke"
              what={name}
              question={`Revoke ${name}? Whatever uses it stops working at once.`}
              act={() => api.revokeKey.mutate({ keyId: id })}
            />
          )}
        </Row>
      ))}
    </Rows>
  );
}
