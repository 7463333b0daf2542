import type { ReactNode } from "react";
import { CATEGORIES, CATEGORY_IDS } from "@/lib/grade/rubric";
import { PLANS } from "@/lib/plans";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { Field, VERBATIM } from "../ui/field";
import { Ticked } from "../ui/ticked";

const RECEIPT_FACTS = [
  ["The digests hold", "No byte of the result or its evidence has changed."],
  ["A published key signed it", "It came from this server."],
  ["It replays", "Judging the same evidence again, offline, gives the same result."],
];

const COMMANDS = [
  { what: "the grade command", line: "assay grade api.example.com --min-grade B" },
  { what: "the score command", line: "assay score openapi.yaml --min-score 80" },
  { what: "the replay command", line: "assay rejudge receipt.json --keys jwks.json" },
];

function Part({ title, text, children }: { title: string; text: ReactNode; children: ReactNode }) {
  return (
    <section className="grid gap-x-12 gap-y-5 border-t pt-10 md:grid-cols-[2fr_3fr]">
      <div>
        <h2 className="font-serif text-2xl tracking-tight">{title}</h2>
        <p className="mt-2 text-sm/6 text-muted">{text}</p>
      </div>
      <div className="min-w-0">{children}</div>
    </section>
  );
}

function Row({ name, children }: { name: string; children: ReactNode }) {
  return (
    <p className="gap-4 px-4 py-2.5 text-sm sm:flex sm:px-5">
      <span className="block w-48 shrink-0 font-medium">{name}</span> <span className="text-muted">{children}</span>
    </p>
  );
}

export function Account({ checkCount }: { checkCount: number }) {
  return (
    <>
      <Part
        title="What is checked"
        text={
          <>
            Assay finds an API's contract, reads it, then calls a sample of its operations to see whether the replies
            match. It only reads, and says so when it cannot tell. No model takes part:{" "}
            <a href="/checks" className="link">
              all {checkCount} checks
            </a>{" "}
            are plain rules.
          </>
        }
      >
        <Card flush>
          {CATEGORY_IDS.map((id) => (
            <Row key={id} name={CATEGORIES[id].title}>
              {CATEGORIES[id].question}
            </Row>
          ))}
        </Card>
      </Part>
      <Part
        title="Every grade has a receipt"
        text={
          <>
            One signed file holds every request, every reply and the verdict. It shows what this server saw, not that
            the API answers everyone alike. Anyone can{" "}
            <a href="/verify" className="link">
              check a receipt
            </a>
            , with no account.
          </>
        }
      >
        <Card flush>
          {RECEIPT_FACTS.map(([name = "", meaning]) => (
            <Row key={name} name={name}>
              {meaning}
            </Row>
          ))}
        </Card>
      </Part>
      <Part
        title="Hear when it gets worse"
        text={`A monitor runs a grade or a single request on a schedule. It names what changed, from an outage to a field that vanished, and links the receipt. ${PLANS.free.monitors} monitors are free.`}
      >
        <form action="/dashboard/monitors/start">
          <Field label="An API to monitor" hideLabel hint="It takes an account. A monitor's runs are private.">
            {(control) => (
              <div className="flex gap-2">
                <input
                  {...control}
                  {...VERBATIM}
                  name="url"
                  inputMode="url"
                  placeholder="api.example.com/health"
                  className="control font-mono"
                />
                <Button type="submit">Monitor this API</Button>
              </div>
            )}
          </Field>
        </form>
      </Part>
      <Part
        title="In a terminal, or in CI"
        text={
          <Ticked>
            The same checks run with no database. In a clone of Assay, `npm start` builds and serves this site, and `npm
            link` gives you the `assay` command.
          </Ticked>
        }
      >
        <div className="space-y-2">
          {COMMANDS.map(({ what, line }) => (
            <CodeBlock key={what} what={what}>
              {line}
            </CodeBlock>
          ))}
        </div>
      </Part>
    </>
  );
}
