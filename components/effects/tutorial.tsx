"use client";

import { type ReactNode, useState } from "react";
import { receiptPath } from "@/lib/grade/views";
import { api } from "@/lib/trpc-client";
import type { VerificationView } from "@/server/services/effects/verifications";
import { Button, ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { ErrorText } from "../ui/field";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { useAction } from "../ui/use-action";
import { ContractFacts } from "./contract-facts";
import { EffectVerdict } from "./effect-verdict";
import { newKey } from "./new-key";

type Contract = Awaited<ReturnType<typeof api.registerContract.mutate>>;

const ISSUE = { title: "Refund order 1042", labels: ["billing"] };

async function register(): Promise<Contract> {
  const [existing] = (await api.listConnections.query({ adapter: "fixture" })).items;
  const { id } = existing ?? (await api.createConnection.mutate({ name: "Tutorial fixture", adapter: "fixture" }));
  const key = newKey();
  return api.registerContract.mutate({
    connection_id: id,
    correlation_key: `tutorial-${key.split("-")[0]}`,
    expected: { title: ISSUE.title, required_labels: ISSUE.labels, state: "open" },
    idempotency_key: key,
  });
}

const write = ({ connection_id, marker }: Contract, loseReply: boolean) =>
  api.simulateFixtureWrite.mutate({
    ...ISSUE,
    connectionId: connection_id,
    body: `Please refund.\n${marker}`,
    loseReply,
  });

async function verify({ id }: Contract) {
  const result: VerificationView = await api.verifyEffect.mutate({ id, idempotency_key: newKey() });
  const receipt = <ButtonLink href={receiptPath(result.receiptId)}>Open the receipt</ButtonLink>;
  return <EffectVerdict result={result} action={receipt} />;
}

const STEPS: { title: string; note: string; button: string; take(contract: Contract): Promise<ReactNode> }[] = [
  {
    title: "Register a contract",
    note: "Before it writes, your agent says what the write should produce, and gets a marker to put in it.",
    button: "Register the contract",
    take: async (contract) => (
      <Card>
        <ContractFacts {...contract} />
      </Card>
    ),
  },
  {
    title: "Write, and lose the reply",
    note: "Your agent would now create the issue itself. Here the fixture plays both the agent and the issue tracker.",
    button: "Simulate the write",
    async take(contract) {
      await write(contract, true);
      return (
        <Notice status="warning" title="The simulated write got no reply">
          The issue may exist, or it may not. Writing again could refund the order twice.
        </Notice>
      );
    },
  },
  {
    title: "Verify instead of retrying",
    note: "Assay reads the tracker and looks for the marker.",
    button: "Verify the effect",
    take: verify,
  },
  {
    title: "See what a retry would have done",
    note: "The fixture repeats the write, as a careless agent would, and Assay reads again.",
    button: "Simulate a retry and verify",
    take: (contract) => write(contract, false).then(() => verify(contract)),
  },
];

export function Tutorial() {
  const { busy, error, run } = useAction();
  const [contract, setContract] = useState<Contract>();
  const [outcomes, setOutcomes] = useState<ReactNode[]>([]);
  const next = STEPS[outcomes.length];

  async function advance() {
    const registered = contract ?? (await register());
    setContract(registered);
    setOutcomes([...outcomes, await next?.take(registered)]);
  }

  return (
    <div className="space-y-4">
      <div aria-live="polite" className="space-y-10">
        {STEPS.slice(0, outcomes.length + 1).map(({ title, note }, place) => (
          <Section key={title} id={`step-${place + 1}`} title={`${place + 1}. ${title}`} note={note}>
            {outcomes[place]}
          </Section>
        ))}
      </div>
      {/* One button for every step, so that the keyboard's focus stays on it. */}
      {next ? (
        <Button variant="primary" aria-disabled={busy} onClick={() => busy || run(advance)}>
          {next.button}
        </Button>
      ) : (
        <ButtonLink variant="primary" href="/dashboard/effects#connect">
          Connect a real system
        </ButtonLink>
      )}
      <ErrorText>{error}</ErrorText>
    </div>
  );
}
