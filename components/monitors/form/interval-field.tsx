import { formatCount } from "@/lib/format";
import { formatInterval, parseInterval } from "@/lib/monitors/interval";
import { PLANS, type PlanId } from "@/lib/plans";
import { everyText } from "../every";
import { ChoiceField, type Form } from "./controls";

const OFFERED_SECONDS = [30, 60, 300, 900, 1800, 3600, 6 * 3600, 86_400];

/** `kindSeconds` is the shortest interval of this kind of monitor, on any plan. */
export function IntervalField({ form, plan, kindSeconds }: { form: Form; plan: PlanId; kindSeconds: number }) {
  const { title, minSeconds } = PLANS[plan];
  const { every, kind } = form.draft;
  const chosen = parseInterval(every) ?? minSeconds;
  const offered = [...new Set([...OFFERED_SECONDS.filter((seconds) => seconds >= kindSeconds), chosen])];
  const why =
    minSeconds > kindSeconds
      ? `${title} runs a monitor ${everyText(minSeconds)} at most. Pro goes down to ${everyText(kindSeconds)}.`
      : kind === "grade" &&
        `A grade sends many requests, so it rests ${formatCount(kindSeconds / 60, "minute")} at least.`;
  return (
    <ChoiceField form={form} name="every" label="How often" hint={why}>
      {offered
        .toSorted((a, b) => a - b)
        .map((seconds) => (
          <option
            key={seconds}
            value={seconds === chosen ? every : formatInterval(seconds)}
            disabled={seconds < minSeconds}
          >
            {everyText(seconds).replace("e", "E")}
            {seconds < minSeconds && " (Pro)"}
          </option>
        ))}
    </ChoiceField>
  );
}
