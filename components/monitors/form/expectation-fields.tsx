import { formatCount } from "@/lib/format";
import { PATH_TESTS, type PathRow, type PathTest, takesValue } from "@/lib/monitors/path-tests";
import { VERBATIM } from "../../ui/field";
import { Ticked } from "../../ui/ticked";
import { CodeField, Fold, type Form, TextField } from "./controls";
import { Rows } from "./rows";

const PATHS_HINT =
  'A path is dotted, like `items.0.id`, and empty for the whole body. `1` is a number, and `"1"` is text.';

function PathControls({ row, name, change }: { row: PathRow; name: string; change(part: Partial<PathRow>): void }) {
  return (
    <>
      <input
        {...VERBATIM}
        aria-label={`The path of ${name}`}
        placeholder="items.0.id"
        value={row.path}
        onChange={({ target }) => change({ path: target.value })}
        className="control flex-[2_1_12rem] font-mono"
      />
      <select
        aria-label={`The test of ${name}`}
        value={row.test}
        onChange={({ target }) => change({ test: target.value as PathTest })}
        className="control w-34"
      >
        {Object.entries(PATH_TESTS).map(([test, title]) => (
          <option key={test} value={test}>
            {title}
          </option>
        ))}
      </select>
      {takesValue(row.test) && (
        <input
          {...VERBATIM}
          aria-label={`The value of ${name}`}
          placeholder={row.test === "oneOf" ? "ok, degraded" : undefined}
          value={row.value}
          onChange={({ target }) => change({ value: target.value })}
          className="control flex-[2_1_7rem] font-mono"
        />
      )}
    </>
  );
}

/** `keptHeaders` are the reply's headers that a monitor's file has expectations of. */
export function ExpectationFields({ form, keptHeaders }: { form: Form; keptHeaders: string[] }) {
  const { status, contentType, paths, schema, maxLatencyMs } = form.draft;
  const gist = [
    `Status ${status || 200}`,
    contentType,
    paths.length > 0 && formatCount(paths.length, "JSON test"),
    schema && "a schema",
    keptHeaders.length > 0 && formatCount(keptHeaders.length, "header"),
    maxLatencyMs && `within ${maxLatencyMs} ms`,
  ];
  return (
    <Fold title="Expectations" gist={gist}>
      <div className="grid gap-5 sm:grid-cols-3">
        <TextField form={form} name="status" label="Status" placeholder="200" hint="Or several: 200, 204" />
        <TextField form={form} name="contentType" label="Content type includes" placeholder="Anything" />
        <TextField
          form={form}
          name="maxLatencyMs"
          label="Slowest reply, in ms"
          placeholder="No limit"
          inputMode="numeric"
        />
      </div>
      <Rows
        legend="Values in the reply"
        noun="JSON test"
        hint={<Ticked>{PATHS_HINT}</Ticked>}
        error={form.errors.paths}
        rows={paths}
        blank={(): PathRow => ({ path: "", test: "equals", value: "" })}
        onChange={(rows) => form.change({ paths: rows })}
      >
        {(row, change, name) => <PathControls row={row} name={name} change={change} />}
      </Rows>
      <CodeField
        form={form}
        name="schema"
        label="JSON Schema of the reply"
        placeholder='{ "type": "object", "required": ["id"] }'
        hint="Even with none, Assay notices when a field vanishes or changes its type."
      />
      {keptHeaders.length > 0 && (
        <p className="text-sm text-muted">
          What its file expects of these headers is kept as it is: {keptHeaders.join(", ")}.
        </p>
      )}
    </Fold>
  );
}
