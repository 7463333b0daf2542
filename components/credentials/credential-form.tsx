"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, useState } from "react";
import { api } from "@/lib/trpc-client";
import type { CredentialView } from "@/server/services/credentials/rows";
import { Button } from "../ui/button";
import { ErrorText, Field, VERBATIM } from "../ui/field";
import { useAction } from "../ui/use-action";
import { CREDENTIAL_TYPES, type CredentialType, NAME, ORIGIN, type Question } from "./questions";

function Answer({ question, stored }: { question: Question; stored?: CredentialView }) {
  const { name, label, hint, placeholder, optional, choices } = question;
  const defaultValue = name === "secret" ? undefined : stored?.[name];
  return (
    <Field label={optional ? `${label} (optional)` : label} hint={hint}>
      {(control) =>
        choices ? (
          <select {...control} {...{ name, defaultValue }} className="control">
            {Object.entries(choices).map(([value, title]) => (
              <option key={value} value={value}>
                {title}
              </option>
            ))}
          </select>
        ) : (
          <input
            {...control}
            {...VERBATIM}
            {...{ name, placeholder, defaultValue }}
            type={name === "secret" ? "password" : "text"}
            // Browsers ignore "off" here, and would fill in the reader's own password.
            autoComplete={name === "secret" ? "new-password" : "off"}
            required={!optional}
            className="control"
          />
        )
      }
    </Field>
  );
}

/** Stores a new credential, or replaces `stored`. */
export function CredentialForm({ stored }: { stored?: CredentialView }) {
  const router = useRouter();
  const { busy, error, run } = useAction();
  const [type, setType] = useState<CredentialType>(stored?.type ?? "bearer");
  const [done, setDone] = useState("");

  async function save(form: HTMLFormElement) {
    setDone("");
    const answers = [...new FormData(form)].filter(([, value]) => value !== "");
    const { name = "", origin = "", secret = "", ...settings } = Object.fromEntries(answers) as Record<string, string>;
    const given = { ...settings, type, origin, secret };
    const saved = stored
      ? await api.replaceCredential.mutate({ ...given, credentialId: stored.id })
      : await api.createCredential.mutate({ ...given, name });
    setDone(`Stored ${saved.name} for ${saved.origin}.`);
    for (const input of form.querySelectorAll<HTMLInputElement>(stored ? "[name=secret]" : "input")) input.value = "";
    router.refresh();
  }

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    if (!busy) run(() => save(form));
  }

  return (
    <form onSubmit={submit} method="post" aria-label={stored ? `Replace ${stored.name}` : "New credential"}>
      <div className="mb-5 grid gap-5 sm:grid-cols-2">
        {!stored && <Answer question={NAME} />}
        <Answer question={ORIGIN} stored={stored} />
        <Field label="Type">
          {(control) => (
            <select
              {...control}
              value={type}
              onChange={({ target }) => setType(target.value as CredentialType)}
              className="control"
            >
              {Object.entries(CREDENTIAL_TYPES).map(([value, { title }]) => (
                <option key={value} value={value}>
                  {title}
                </option>
              ))}
            </select>
          )}
        </Field>
        {CREDENTIAL_TYPES[type].questions.map((question) => (
          <Answer key={question.name} question={question} stored={stored} />
        ))}
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <Button type="submit" variant={stored ? "secondary" : "primary"} aria-disabled={busy}>
          {stored ? "Replace" : "Store credential"}
        </Button>
        <ErrorText>{error}</ErrorText>
        <p role="status" className="text-sm text-good">
          {done}
        </p>
      </div>
    </form>
  );
}
