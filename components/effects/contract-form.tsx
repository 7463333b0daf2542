"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { contractPath } from "@/lib/effect/result";
import { Problem } from "@/lib/errors";
import { isObject, type JsonObject, parseJson } from "@/lib/json";
import { api } from "@/lib/trpc-client";
import type { ConnectionView } from "@/server/services/effects/connections";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";
import { newKey } from "./new-key";
import { type Answers, answersOf, Choice, type Question, Questions } from "./questions";

const KEY: Question = {
  name: "correlation_key",
  label: "Correlation key",
  required: true,
  placeholder: "refund-1042",
  hint: "Your own name for the one effect that you intend.",
};
const FIELDS: Question = { name: "fields", label: "Expected fields, as JSON", placeholder: '{"status": "paid"}' };
const ISSUE: Question[] = [
  { name: "title", label: "Expected title" },
  { name: "labels", label: "Required labels", placeholder: "billing, urgent" },
];
const STATES: [string, string][] = [
  ["", "Either"],
  ["open", "Open"],
  ["closed", "Closed"],
];

function expectedIn({ fields, title, labels }: Answers, state: string): JsonObject {
  if (!fields) return { title, required_labels: labels?.split(/\s*,\s*/).filter(Boolean), state: state || undefined };
  const expected = parseJson(fields);
  if (isObject(expected)) return expected;
  throw new Problem("bad-input", 'The expected fields must be a JSON object, such as {"status": "paid"}.');
}

export function ContractForm({ connections }: { connections: ConnectionView[] }) {
  const router = useRouter();
  const { busy, error, run } = useAction();
  const [chosen, setChosen] = useState({ id: "", repository: "", state: "" });
  const connection = connections.find(({ id }) => id === chosen.id) ?? (connections[0] as ConnectionView);
  const { repositories, adapter } = connection;
  const repository = chosen.repository || repositories?.[0];

  async function register(answers: Answers) {
    const { id } = await api.registerContract.mutate({
      connection_id: connection.id,
      repository,
      correlation_key: answers.correlation_key ?? "",
      expected: expectedIn(answers, chosen.state),
      idempotency_key: newKey(),
    });
    router.push(contractPath(id));
  }

  return (
    <form
      method="post"
      aria-label="New contract"
      className="space-y-5"
      onSubmit={(event) => {
        const answers = answersOf(event);
        if (!busy) run(() => register(answers));
      }}
    >
      <div className="grid gap-5 sm:grid-cols-2">
        <Choice
          label="Connection"
          value={connection.id}
          choices={connections.map(({ id, name }) => [id, name])}
          onChoose={(id) => setChosen({ id, repository: "", state: "" })}
        />
        {repositories && (
          <Choice
            label="Repository"
            value={repository ?? ""}
            choices={repositories.map((name) => [name, name])}
            onChoose={(name) => setChosen({ ...chosen, id: connection.id, repository: name })}
          />
        )}
        <Questions questions={adapter === "http" ? [KEY, FIELDS] : [KEY, ...ISSUE]} />
        {adapter !== "http" && (
          <Choice
            label="Expected state"
            value={chosen.state}
            choices={STATES}
            onChoose={(state) => setChosen({ ...chosen, id: connection.id, state })}
          />
        )}
      </div>
      <Button type="submit" variant="primary" aria-disabled={busy}>
        Register contract
      </Button>
      <ErrorText>{error}</ErrorText>
    </form>
  );
}
