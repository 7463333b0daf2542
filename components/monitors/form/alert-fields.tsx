import { appliesTo, RULE_IDS, RULE_TITLES, settingsOf } from "@/lib/alerts/rules";
import { parseInterval } from "@/lib/monitors/interval";
import { RuleFields } from "../../alerts/rule-fields";
import { ErrorText } from "../../ui/field";
import { Fold, type Form } from "./controls";

interface AlertFieldsProps {
  form: Form;
  channels: string[];
  /** For a kind of monitor that the draft does not describe. */
  kind?: string;
}

export function AlertFields({ form: { draft, errors, change }, channels, kind = draft.kind }: AlertFieldsProps) {
  const everySeconds = parseInterval(draft.every) ?? 0;
  const settings = settingsOf(draft.alerts, everySeconds);
  const on = RULE_IDS.filter((rule) => settings[rule] && appliesTo(kind, rule)).map((rule) => RULE_TITLES[rule]);
  return (
    <Fold title="Alerts" gist={on.length > 0 ? on : ["All off"]}>
      <div data-invalid={errors.alerts && ""} tabIndex={-1} className="space-y-3">
        <RuleFields
          value={draft.alerts}
          onChange={(alerts) => change({ alerts })}
          {...{ kind, channels, everySeconds }}
        />
        <ErrorText>{errors.alerts}</ErrorText>
      </div>
    </Fold>
  );
}
