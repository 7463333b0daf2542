import type { VariableRow } from "@/lib/suite/variable-rows";
import { Rows } from "../monitors/form/rows";
import { VERBATIM } from "../ui/field";

interface VariableRowsProps {
  rows: VariableRow[];
  error?: string;
  onChange(rows: VariableRow[]): void;
}

export function VariableRows(props: VariableRowsProps) {
  return (
    <Rows
      legend="Variables"
      noun="variable"
      hint="They take the place of the environment's. A secret belongs on the Credentials page."
      blank={() => ({ name: "", value: "" })}
      {...props}
    >
      {(row, change, name) =>
        (["name", "value"] as const).map((part) => (
          <input
            key={part}
            {...VERBATIM}
            aria-label={`The ${part} of ${name}`}
            placeholder={part}
            value={row[part]}
            onChange={({ target }) => change({ [part]: target.value })}
            className="control flex-[1_1_12rem] font-mono"
          />
        ))
      }
    </Rows>
  );
}
