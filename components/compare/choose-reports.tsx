import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { ErrorText, Field, VERBATIM } from "../ui/field";
import { Page, PageHeader } from "../ui/page";

export function ChooseReports({ from, to, fault }: { from: string; to: string; fault?: string }) {
  const fields = [
    { name: "from", label: "The earlier report", value: from },
    { name: "to", label: "The later report", value: to },
  ];
  return (
    <Page narrow>
      <PageHeader title="Compare two reports">
        See which checks were won and lost, and which changes to the contract would break a client.
      </PageHeader>
      <Card>
        <form action="/compare" className="space-y-4">
          {fields.map(({ name, label, value }) => (
            <Field key={name} label={label} hint="Its receipt's id or address.">
              {(control) => (
                <input
                  {...control}
                  {...VERBATIM}
                  name={name}
                  defaultValue={value}
                  required
                  className="control font-mono"
                />
              )}
            </Field>
          ))}
          <ErrorText>{fault}</ErrorText>
          <Button type="submit" variant="primary">
            Compare
          </Button>
        </form>
      </Card>
    </Page>
  );
}
