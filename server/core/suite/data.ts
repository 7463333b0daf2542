import { parse } from "csv-parse/sync";
import { badInput, messageOf, Problem } from "@/lib/errors";
import { isObject } from "@/lib/json";
import { pinOf } from "./parse";
import type { IterationData } from "./plan";
import { readStrictFile, textIn } from "./strict-file";

const MAX_DATA_BYTES = 32 * 2 ** 20;
const SEPARATORS = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

interface Line {
  record: string[];
  info: { lines: number };
}

function jsonRows(bytes: Uint8Array, name: string): IterationData["rows"] {
  const { value, lineOf } = readStrictFile(bytes, name, "iteration data");
  if (!Array.isArray(value)) throw badInput(`${name} must hold a list of objects, one for each run.`);
  const stray = value.findIndex((row) => !isObject(row));
  if (stray >= 0) throw badInput(`Row ${stray + 1} of ${name} (line ${lineOf([stray])}) is not an object.`);
  return value;
}

/** Told from the header, since cells hold commas of their own. */
function dialectOf(text: string, name: string) {
  const declared = /^"?sep=(.)"?[\r\n]/i.exec(text)?.[1];
  if (declared) return { delimiter: declared, from_line: 2 };
  const header = (/^.*[^\s,;|"].*$/m.exec(text)?.[0] ?? "").replace(/"[^"]*"/g, "x");
  const found = Object.entries(SEPARATORS).filter(([separator]) => header.includes(separator));
  if (found.length > 1) {
    const names = found.map(([, plural]) => plural).join(" and ");
    throw badInput(`The header of ${name} has ${names}, so its separator is ambiguous: quote the names that hold one.`);
  }
  const delimiter = found[0]?.[0] ?? ",";
  // Spaces are data, unless the header shows that the file is laid out with them.
  return {
    delimiter,
    trim: header
      .split(delimiter)
      .slice(1)
      .some((cell) => cell.startsWith(" ")),
  };
}

function linesOf(text: string, name: string): Line[] {
  const dialect = dialectOf(text, name);
  const lenient = { relax_column_count: true, relax_quotes: true, record_delimiter: ["\r\n", "\n", "\r"] };
  try {
    const lines = parse(text, { ...dialect, ...lenient, info: true }) as unknown as Line[];
    return lines.filter(({ record }) => record.some((cell) => cell.trim() !== ""));
  } catch (error) {
    throw badInput(`${name} is not valid CSV: ${messageOf(error).replace(/,? (?:and )?value is .*/s, "")}.`);
  }
}

function csvRows(text: string, name: string): IterationData["rows"] {
  const [header, ...lines] = linesOf(text, name);
  const columns = header?.record.map((cell) => cell.trim()) ?? [];
  const repeated = columns.find((column, index) => column !== "" && columns.indexOf(column) < index);
  if (repeated !== undefined) throw badInput(`${name} has two columns named "${repeated}".`);
  const width = columns.findLastIndex((column) => column !== "") + 1;
  return lines.map(({ record, info }) => {
    const place = `Line ${info.lines} of ${name}`;
    const unnamed = record.findIndex((cell, index) => !columns[index] && cell.trim() !== "");
    if (unnamed >= 0)
      throw badInput(
        `${place} has a value in column ${unnamed + 1}, which the header (line ${header?.info.lines}) does not name; the header must be the first row.`,
      );
    if (record.length < width) throw badInput(`${place} has ${record.length} of the header's ${width} cells.`);
    if (width > 1 && columns.every((column, index) => column === (record[index] ?? "").trim()))
      throw badInput(`${place} repeats the header.`);
    return Object.fromEntries(columns.flatMap((column, index) => (column ? [[column, record[index]]] : [])));
  });
}

/** A JSON or YAML list of objects, or a CSV with a header. */
export function readIterationData(bytes: Uint8Array, name: string): IterationData {
  if (bytes.length > MAX_DATA_BYTES)
    throw new Problem("too-large", `${name} is larger than the limit of ${MAX_DATA_BYTES / 2 ** 20} MB.`);
  const text = textIn(bytes, name);
  const isTyped = /\.(?:json|ya?ml)$/i.test(name) || (!/\.[ct]sv$/i.test(name) && /^\s*[[{]/.test(text));
  const rows = isTyped ? jsonRows(bytes, name) : csvRows(text, name);
  if (rows.length === 0) throw badInput(`${name} has no rows.`);
  return { digest: pinOf(bytes), rows, ...(!isTyped && { untyped: true }) };
}
