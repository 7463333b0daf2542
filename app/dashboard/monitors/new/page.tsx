import type { Metadata } from "next";
import { MonitorForm } from "@/components/monitors/form/monitor-form";
import { PlanFull } from "@/components/monitors/plan-usage";
import { Page, PageHeader } from "@/components/ui/page";
import { textOf } from "@/lib/json";
import { usualInterval } from "@/lib/monitors/draft";
import { formChoices } from "../form-choices";

export const metadata: Metadata = { title: "New monitor" };

export default async function NewMonitorPage({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const { grade, url, suite, target, environment } = await searchParams;
  const choices = await formChoices();
  const start = textOf(suite)
    ? { suite, target: textOf(target), environment: textOf(environment), every: usualInterval(choices.plan, "suite") }
    : grade === undefined
      ? { url: textOf(url) ?? "", every: usualInterval(choices.plan, "request") }
      : { grade: textOf(grade) ?? "", every: usualInterval(choices.plan, "grade") };
  return (
    <Page narrow>
      <div className="space-y-8">
        <PageHeader title="New monitor">
          An address is all it needs. You see what Assay finds before you save. To watch one value across several
          providers, start from{" "}
          <a href="/dashboard/outcomes" className="link">
            an outcome
          </a>
          .
        </PageHeader>
        <PlanFull plan={choices.plan} used={choices.used} />
        <MonitorForm start={start} choices={choices} />
      </div>
    </Page>
  );
}
