"use client";

import { useEffect, useRef } from "react";
import { type JsonObject, objectOf } from "@/lib/json";
import { monitorPath } from "@/lib/monitors/dashboard";
import { type FormKind, nameFor, usualInterval } from "@/lib/monitors/draft";
import { parseInterval } from "@/lib/monitors/interval";
import type { PlanId } from "@/lib/plans";
import type { StoredSuite } from "@/lib/suite/stored";
import { MonthlyCost } from "../../billing/monthly-cost";
import { SuiteChoice, SuiteFields } from "../../suites/suite-fields";
import { Button, ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { ErrorText } from "../../ui/field";
import { Notice } from "../../ui/notice";
import { StatusMark } from "../../ui/status-mark";
import { AlertFields } from "./alert-fields";
import { Fold, type Form, TextField } from "./controls";
import { CredentialFields } from "./credential-fields";
import { ExpectationFields } from "./expectation-fields";
import { IntervalField } from "./interval-field";
import { KindChoice } from "./kind-choice";
import { MaintenanceFields } from "./maintenance-fields";
import { RequestFields } from "./request-fields";
import { TrialResult } from "./trial-result";
import { type SavedMonitor, useMonitorForm } from "./use-monitor-form";

/** What the workspace has for a monitor to choose from. */
export interface FormChoices {
  plan: PlanId;
  /** False when this server takes no payment. */
  charges: boolean;
  /** The shortest interval of each kind, on any plan. */
  kindSeconds: Record<string, number>;
  credentials: { name: string; origin: string }[];
  channels: string[];
  suites: StoredSuite[];
}

function ContractFields({ form }: { form: Form }) {
  const { spec, baseUrl } = form.draft;
  return (
    <Fold title="Contract" gist={[spec || "Found at the host", baseUrl]}>
      <TextField
        form={form}
        name="spec"
        label="The contract's address"
        hint="When the host does not publish it."
        placeholder="https://example.com/openapi.yaml"
        inputMode="url"
      />
      <TextField
        form={form}
        name="baseUrl"
        label="Base address of its operations"
        hint="In place of the servers that the contract names."
        placeholder="https://staging.example.com/v1"
        inputMode="url"
      />
    </Fold>
  );
}

/** Opens whatever hides a field at fault, and goes to the first. */
function showFaults(form: HTMLElement | null) {
  const faulty = [...(form?.querySelectorAll<HTMLElement>("[aria-invalid], [data-invalid]") ?? [])];
  for (const field of faulty) field.closest("details")?.setAttribute("open", "");
  faulty[0]?.focus();
}

export function MonitorForm({
  start,
  saved,
  choices,
}: {
  start: JsonObject;
  saved?: SavedMonitor;
  choices: FormChoices;
}) {
  const { form, busy, trial, isFresh, isTried, tryIt, save } = useMonitorForm(start, saved);
  const { draft, errors } = form;
  const isGrade = draft.kind === "grade";
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (Object.keys(errors).length > 0) showFaults(element.current);
  }, [errors]);

  function chooseKind(kind: FormKind) {
    const isChosen = draft.every !== usualInterval(choices.plan, draft.kind === "other" ? "request" : draft.kind);
    const fits = (parseInterval(draft.every) ?? 0) >= (choices.kindSeconds[kind] ?? 0);
    form.change({ kind, every: isChosen && fits ? draft.every : usualInterval(choices.plan, kind) });
  }

  useEffect(() => {
    if (trial) element.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [trial]);

  const saveTitle = saved ? "Save changes" : "Save the monitor";
  return (
    <form
      ref={element}
      noValidate
      className="space-y-6"
      onSubmit={(event) => {
        event.preventDefault();
        void (isTried ? save() : tryIt());
      }}
    >
      {draft.kind === "other" ? (
        <Notice>
          What this monitor verifies is kept as it is. To change that, export the monitors' file and apply it again.
        </Notice>
      ) : (
        <TextField
          form={form}
          name="address"
          label="Address"
          placeholder={draft.kind === "request" ? "https://api.example.com/health" : "api.example.com"}
          inputMode="url"
          className="min-h-13 px-4 font-mono text-base!"
        />
      )}
      {!saved && <KindChoice chosen={draft.kind} onChange={chooseKind} />}
      {draft.kind === "suite" && <SuiteChoice form={form} suites={choices.suites} />}
      <div className="grid gap-5 sm:grid-cols-2">
        <TextField
          form={form}
          name="name"
          label="Name"
          placeholder={nameFor(draft) || "Its address, unless you give one"}
        />
        <IntervalField
          form={form}
          plan={choices.plan}
          kindSeconds={choices.kindSeconds[saved?.kind ?? draft.kind] ?? 0}
        />
      </div>
      <MonthlyCost kind={saved?.kind ?? draft.kind} every={draft.every} choices={choices} />
      <Card flush>
        {draft.kind === "suite" && <SuiteFields form={form} />}
        {isGrade && <ContractFields form={form} />}
        {draft.kind === "request" && (
          <>
            <RequestFields form={form} />
            <ExpectationFields form={form} keptHeaders={Object.keys(objectOf(objectOf(start.expect).headers))} />
          </>
        )}
        <CredentialFields form={form} credentials={choices.credentials} />
        <AlertFields form={form} channels={choices.channels} />
        <MaintenanceFields form={form} />
        <Fold title="Tags" gist={[draft.tags || "None"]}>
          <TextField
            form={form}
            name="tags"
            label="Tags, with commas between them"
            placeholder="production, payments"
          />
        </Fold>
      </Card>
      <div role="status" aria-label="Trial" className="empty:mb-0">
        {busy === "trying" ? (
          <Card className="flex items-center gap-3 text-sm">
            <StatusMark status="running" label="" />
            {isGrade ? "Grading it. This takes some seconds." : "Trying it."}
          </Card>
        ) : (
          trial && <TrialResult trial={trial} isFresh={isFresh} />
        )}
      </div>
      <ErrorText>{errors.form}</ErrorText>
      <div className="flex scroll-mb-6 flex-wrap gap-2">
        <Button type="submit" variant="primary" aria-disabled={Boolean(busy)} className="min-w-36">
          {!isTried ? "Try it" : isFresh && trial?.reading.status !== "up" ? "Save it anyway" : saveTitle}
        </Button>
        {isTried && (
          <Button aria-disabled={Boolean(busy)} onClick={tryIt}>
            {isFresh ? "Try again" : "Try it"}
          </Button>
        )}
        {!isTried && (errors.form || draft.method !== "GET" || draft.kind === "suite") && (
          <Button aria-disabled={Boolean(busy)} onClick={save}>
            Save without trying
          </Button>
        )}
        <ButtonLink variant="quiet" href={saved ? monitorPath(saved.id) : "/dashboard"}>
          Cancel
        </ButtonLink>
      </div>
    </form>
  );
}
