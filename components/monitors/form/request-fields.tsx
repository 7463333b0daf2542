import { formatCount } from "@/lib/format";
import { VERBATIM } from "../../ui/field";
import { ChoiceField, CodeField, Fold, type Form, TextField } from "./controls";
import { Rows } from "./rows";

const READING_METHODS = ["GET", "HEAD", "OPTIONS"];
const METHODS = [...READING_METHODS, "POST", "PUT", "PATCH", "DELETE"];

const NEEDS_PROOF = (
  <>
    A method that writes needs{" "}
    <a href="/dashboard/hosts" target="_blank" rel="noopener" className="link">
      proof that the host is yours
    </a>
    . Trying the monitor really sends it.
  </>
);

export function RequestFields({ form }: { form: Form }) {
  const { method, headers, body, timeoutSeconds } = form.draft;
  const writes = !READING_METHODS.includes(method);
  const gist = [
    method,
    headers.length > 0 && formatCount(headers.length, "header"),
    body && "a body",
    `waits ${timeoutSeconds || 10} s`,
  ];
  return (
    <Fold title="Request" gist={gist}>
      <div className="grid gap-5 sm:grid-cols-2">
        <ChoiceField form={form} name="method" label="Method" hint={writes && NEEDS_PROOF}>
          {METHODS.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </ChoiceField>
        <TextField form={form} name="timeoutSeconds" label="Timeout in seconds" placeholder="10" inputMode="decimal" />
      </div>
      <Rows
        legend="Headers"
        noun="header"
        hint="Everyone in the workspace can read these. A secret belongs in a credential."
        error={form.errors.headers}
        rows={headers}
        blank={() => ({ name: "", value: "" })}
        onChange={(rows) => form.change({ headers: rows })}
      >
        {(row, change, name) =>
          (["name", "value"] as const).map((part) => (
            <input
              key={part}
              {...VERBATIM}
              aria-label={`The ${part} of ${name}`}
              placeholder={part === "name" ? "Accept" : "application/json"}
              value={row[part]}
              onChange={({ target }) => change({ [part]: target.value })}
              className="control flex-[1_1_12rem] font-mono"
            />
          ))
        }
      </Rows>
      {(writes || body !== "") && (
        <CodeField
          form={form}
          name="body"
          label="Body"
          placeholder='{ "query": "ping" }'
          hint="JSON. With a Content-Type header, any text is sent as it is."
        />
      )}
    </Fold>
  );
}
