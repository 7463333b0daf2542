"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { ADAPTER_TITLES } from "@/lib/effect/result";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";
import { type Answers, answersOf, Choice, type Question, Questions } from "./questions";

const NAME = { name: "name", label: "Name", required: true };
const SEALED = "It is encrypted, goes to this origin alone, and cannot be read back.";

const QUESTIONS = {
  github: [
    NAME,
    {
      name: "repositories",
      label: "Repositories",
      required: true,
      placeholder: "acme/shop, acme/billing",
      hint: "A contract can read these and no others.",
    },
    { name: "secret", label: "Token", hint: `Give it read access to issues and nothing more. ${SEALED}` },
    {
      name: "url",
      label: "API address",
      placeholder: "https://api.github.com",
      hint: "For Enterprise Server, https://HOST/api/v3.",
    },
  ],
  http: [
    NAME,
    { name: "url", label: "List address", required: true, placeholder: "https://api.example.com/orders" },
    { name: "markerField", label: "Marker field", required: true, placeholder: "metadata.reference" },
    { name: "itemsPath", label: "Path to the records", placeholder: "data", hint: "The whole reply unless given." },
    { name: "idField", label: "Id field", placeholder: "id" },
    { name: "secret", label: "Secret", hint: SEALED },
    { name: "header", label: "Header that carries it", placeholder: "X-API-Key", hint: "A bearer token unless given." },
    {
      name: "nextPath",
      label: "Path to the next page",
      placeholder: "meta.next_cursor",
      hint: "An address or a cursor. Link headers are followed anyway.",
    },
    { name: "cursorParameter", label: "Cursor parameter", placeholder: "cursor" },
  ],
} satisfies Record<string, Question[]>;

type Adapter = keyof typeof QUESTIONS;

export function ConnectionForm() {
  const router = useRouter();
  const { busy, error, run } = useAction();
  const [adapter, setAdapter] = useState<Adapter>("github");
  const [added, setAdded] = useState("");

  async function add({ name = "", repositories, unpaged, ...rest }: Answers) {
    const scope = { repositories: repositories?.match(/[^\s,]+/g) ?? undefined, unpaged: unpaged ? true : undefined };
    setAdded((await api.createConnection.mutate({ ...rest, ...scope, name, adapter })).id);
    router.refresh();
  }

  return (
    <form
      method="post"
      aria-label="New connection"
      className="space-y-5"
      onSubmit={(event) => {
        const answers = answersOf(event);
        if (!busy) run(() => add(answers));
      }}
    >
      {/* Emptied when one is added, and so that a secret typed for one system is never sent to another. */}
      <div className="grid gap-5 sm:grid-cols-2">
        <Choice
          label="System"
          value={adapter}
          choices={[
            ["github", ADAPTER_TITLES.github],
            ["http", ADAPTER_TITLES.http],
          ]}
          onChoose={(chosen) => setAdapter(chosen as Adapter)}
        />
        <Questions key={adapter + added} questions={QUESTIONS[adapter]} />
      </div>
      {adapter === "http" && (
        <label className="flex items-center gap-2 text-sm">
          <input key={added} type="checkbox" name="unpaged" /> This list always comes whole, with no pages
        </label>
      )}
      <Button type="submit" variant="primary" aria-disabled={busy}>
        Add connection
      </Button>
      <ErrorText>{error}</ErrorText>
    </form>
  );
}
