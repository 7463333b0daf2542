import { type ReactNode, useId } from "react";
import { Button } from "../../ui/button";
import { ErrorText } from "../../ui/field";

interface RowsProps<Row> {
  legend: string;
  /** What one row is, as in "Add a header". */
  noun: string;
  hint?: ReactNode;
  error?: string;
  rows: Row[];
  blank: () => Row;
  onChange: (rows: Row[]) => void;
  /** `name` tells this row's controls from the others', as in "Header 2". */
  children: (row: Row, change: (part: Partial<Row>) => void, name: string) => ReactNode;
}

/** A list that grows and shrinks by a row at a time. */
export function Rows<Row>({ legend, noun, hint, error, rows, blank, onChange, children }: RowsProps<Row>) {
  const id = useId();
  const named = rows.map((row, index) => ({ row, index, name: `${noun} ${index + 1}` }));

  function add() {
    onChange([...rows, blank()]);
    requestAnimationFrame(() =>
      document.getElementById(id)?.querySelector<HTMLElement>("li:last-child :is(input, select)")?.focus(),
    );
  }

  function remove(index: number) {
    onChange(rows.toSpliced(index, 1));
    document.getElementById(`${id}-add`)?.focus();
  }

  return (
    <fieldset id={id} data-invalid={error && ""} tabIndex={-1} className="min-w-0 space-y-2">
      <legend className="text-sm font-medium">{legend}</legend>
      <ul className="space-y-3 empty:hidden sm:space-y-2">
        {named.map(({ row, index, name }) => (
          <li key={name} className="flex items-end gap-1">
            <div className="flex min-w-0 flex-1 flex-wrap gap-2">
              {children(row, (part) => onChange(rows.with(index, { ...row, ...part })), name)}
            </div>
            <Button variant="quiet" aria-label={`Remove ${name}`} onClick={() => remove(index)} className="px-3!">
              <span aria-hidden>✕</span>
            </Button>
          </li>
        ))}
      </ul>
      <ErrorText>{error}</ErrorText>
      {hint && rows.length > 0 && !error && <p className="text-sm text-muted">{hint}</p>}
      <Button id={`${id}-add`} size="sm" onClick={add}>
        Add a {noun}
      </Button>
    </fieldset>
  );
}
