import { formatCount } from "@/lib/format";
import { environmentIn, type StoredSuite, secretsReadBy, shortDigest } from "@/lib/suite/stored";
import { Fold, type Form, TextField } from "../monitors/form/controls";
import { Field } from "../ui/field";
import { SuiteNeeds } from "./suite-needs";
import { VariableRows } from "./variable-rows";

const ADD_ONE = (
  <a href="/dashboard/suites#add" className="link">
    Store a suite, or a new version of one
  </a>
);

/** The suite of a monitor. An address that came from its environment follows the choice; one that was typed stays. */
export function SuiteChoice({ form, suites }: { form: Form; suites: StoredSuite[] }) {
  const { draft, errors } = form;
  const chosen = suites.find(({ digest }) => digest === draft.suite);
  const current = draft.environment || undefined;

  function choose(suite: StoredSuite | undefined, wanted: string | undefined) {
    const environment = suite && (environmentIn(suite, wanted) ?? suite.environments[0]);
    const isTyped = draft.address !== "" && draft.address !== (chosen && environmentIn(chosen, current)?.baseUrl);
    const address = (!isTyped && environment?.baseUrl) || draft.address;
    form.change({ suite: suite?.digest ?? "", environment: environment?.name ?? "", address });
  }

  return (
    <>
      <div className="grid gap-5 sm:grid-cols-2">
        <Field label="Suite" hint={ADD_ONE} error={errors.suite}>
          {(control) => (
            <select
              {...control}
              value={draft.suite}
              onChange={({ target }) =>
                choose(
                  suites.find(({ digest }) => digest === target.value),
                  current,
                )
              }
              className="control"
            >
              <option value="">{suites.length > 0 ? "Choose one" : "None stored yet"}</option>
              {suites.map(({ digest, name, version }) => (
                <option key={digest} value={digest}>
                  {name} {version} ({shortDigest(digest)})
                </option>
              ))}
            </select>
          )}
        </Field>
        {chosen && chosen.environments.length > 0 && (
          <Field label="Environment" error={errors.environment}>
            {(control) => (
              <select
                {...control}
                value={environmentIn(chosen, current)?.name ?? ""}
                onChange={({ target }) => choose(chosen, target.value)}
                className="control"
              >
                {!environmentIn(chosen, current) && <option value="">Choose one</option>}
                {chosen.environments.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            )}
          </Field>
        )}
      </div>
      {chosen && <SuiteNeeds writes={chosen.writes} secrets={secretsReadBy(chosen, current)} />}
    </>
  );
}

export function SuiteFields({ form }: { form: Form }) {
  const { variables, timeoutSeconds } = form.draft;
  const gist = [variables.length > 0 && formatCount(variables.length, "variable"), `waits ${timeoutSeconds || 10} s`];
  return (
    <Fold title="Steps" gist={gist}>
      <VariableRows
        rows={variables}
        error={form.errors.variables}
        onChange={(rows) => form.change({ variables: rows })}
      />
      <TextField
        form={form}
        name="timeoutSeconds"
        label="Timeout of each request, in seconds"
        placeholder="10"
        inputMode="decimal"
      />
    </Fold>
  );
}
