"use client";

import { type FormEvent, useState } from "react";
import { formatCount } from "@/lib/format";
import { receiptPath } from "@/lib/grade/views";
import { newMonitorPath } from "@/lib/monitors/dashboard";
import { environmentIn, type StoredSuite, secretsReadBy } from "@/lib/suite/stored";
import { type VariableRow, variablesFrom } from "@/lib/suite/variable-rows";
import { api } from "@/lib/trpc-client";
import { Fold } from "../monitors/form/controls";
import { Button, ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { ErrorText, Field, VERBATIM } from "../ui/field";
import { StatusMark } from "../ui/status-mark";
import { useAction } from "../ui/use-action";
import { SuiteNeeds } from "./suite-needs";
import { type Given, TextOrFile } from "./text-or-file";
import { VariableRows } from "./variable-rows";

interface RunSuiteProps {
  suite: StoredSuite;
  credentials: { name: string; origin: string }[];
}

const formatOf = ({ fileName = "" }: Given) =>
  /\.[ct]sv$/i.test(fileName) ? "csv" : /\.(?:json|ya?ml)$/i.test(fileName) ? "json" : undefined;

export function RunSuite({ suite, credentials }: RunSuiteProps) {
  const [environment, setEnvironment] = useState(suite.environments[0]?.name);
  const [typed, setTyped] = useState("");
  const [variables, setVariables] = useState<VariableRow[]>([]);
  const [data, setData] = useState<Given>({ text: "" });
  const [credential, setCredential] = useState("");
  const { busy, error, run } = useAction();
  const usual = environmentIn(suite, environment)?.baseUrl;
  const secrets = secretsReadBy(suite, environment);
  const takesCredential = credentials.length > 0 && secrets.length === 0;
  const hasData = data.fileName !== undefined || data.text.trim() !== "";

  async function verify() {
    const { receiptId = "" } = await api.verifyPinnedSpec.mutate({
      suite: suite.digest,
      target: typed.trim() || undefined,
      environment,
      variables: variablesFrom(variables),
      dataText: hasData ? data.text : undefined,
      dataFormat: formatOf(data),
      credential: (takesCredential && credential) || undefined,
    });
    location.assign(receiptPath(receiptId));
    // It stays busy until the next page has come, so that a second click writes nothing twice.
    await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!busy) run(verify);
  }

  const monitored = newMonitorPath({ suite: suite.digest, target: typed.trim() || usual, environment });
  return (
    <form onSubmit={submit} aria-label="Run the suite" className="space-y-5">
      <div className="flex flex-wrap gap-5 *:flex-[1_1_16rem]">
        {suite.environments.length > 0 && (
          <Field label="Environment">
            {(control) => (
              <select
                {...control}
                value={environment}
                onChange={({ target }) => setEnvironment(target.value)}
                className="control"
              >
                {suite.environments.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            )}
          </Field>
        )}
        <Field label="Target" hint={usual && "The environment's own, unless you give another."}>
          {(control) => (
            <input
              {...control}
              {...VERBATIM}
              inputMode="url"
              required={!usual}
              placeholder={usual ?? "https://api.example.com"}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
              className="control font-mono"
            />
          )}
        </Field>
      </div>
      <Card flush>
        <Fold title="Variables" gist={[variables.length > 0 ? formatCount(variables.length, "variable") : "None"]}>
          <VariableRows rows={variables} onChange={setVariables} />
        </Fold>
        <Fold title="Iteration data" gist={[data.fileName ?? (hasData ? "Pasted" : "None")]}>
          <p className="text-sm text-muted">CSV with a header, or a JSON list. Each row is a whole run.</p>
          <TextOrFile what="the data" placeholder={"sku,quantity\nA-1,2"} value={data} onChange={setData} />
        </Fold>
        {takesCredential && (
          <Fold title="Credential" gist={[credential || "None"]}>
            <Field label="Send with every request">
              {(control) => (
                <select
                  {...control}
                  value={credential}
                  onChange={({ target }) => setCredential(target.value)}
                  className="control"
                >
                  <option value="">No credential</option>
                  {credentials.map(({ name, origin }) => (
                    <option key={name} value={name}>
                      {name} ({origin})
                    </option>
                  ))}
                </select>
              )}
            </Field>
          </Fold>
        )}
      </Card>
      <SuiteNeeds writes={suite.writes} secrets={secrets} />
      <ErrorText>{error}</ErrorText>
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" aria-disabled={busy}>
          Run and sign
        </Button>
        <ButtonLink href={monitored}>Run it on a schedule</ButtonLink>
        <p role="status" className="ml-2 flex items-center gap-2 text-sm text-muted">
          {busy && <StatusMark status="running" label="" />}
          {busy && "Running its steps."}
        </p>
      </div>
    </form>
  );
}
