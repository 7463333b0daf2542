/** A variable as a form holds it. */
export interface VariableRow {
  name: string;
  value: string;
}

export function variablesFrom(rows: VariableRow[]): Record<string, string> | undefined {
  const given = rows.filter(({ name, value }) => name.trim() || value);
  return given.length > 0 ? Object.fromEntries(given.map(({ name, value }) => [name.trim(), value])) : undefined;
}
