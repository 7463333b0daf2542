import { readFile } from "node:fs/promises";
import { CORE_SCHEMA, load, mergeTag, YAMLException } from "js-yaml";
import { badInput, Problem } from "@/lib/errors";
import { formatNumber } from "@/lib/format";
import { isObject } from "@/lib/json";
import { MAX_APPLIED_MONITORS } from "@/lib/monitors/definition";
import { escapePointerToken } from "@/server/core/openapi/node";
import { parseFile } from "@/server/core/openapi/text/parse";
import { unknownKey } from "@/server/core/suite/strict-object";
import { readStandardInput } from "./documents";
import { describeFileError } from "./file-error";

export interface MonitorsFile {
  /** Not checked: that is for the server, which may know kinds that this command does not. */
  monitors: unknown[];
  /** Rewrites each place that a server's message names, such as `monitors.3.every`, as a line of the file. */
  locate(message: string): string;
}

const PLACE = /\bmonitors\.(\d+)((?:\.[\w-]+)*)(?= \(|, in )/g;
const UNKNOWN_KEY = /^ \((?:in "(?:[^"\\]|\\.)*": )?(?:unknown key|Unrecognized keys?:) "([^"]*)"/;

/** Parsers let the later of two keys win, which in two files joined end to end would drop the first one's monitors. */
function refuseRepeatedKeys(bytes: Uint8Array, name: string): void {
  try {
    load(new TextDecoder().decode(bytes), { schema: CORE_SCHEMA.withTags(mergeTag) });
  } catch (error) {
    if (error instanceof YAMLException && error.reason.startsWith("duplicated"))
      throw badInput(`${name} gives a key for the second time at line ${(error.mark?.line ?? 0) + 1}.`);
  }
}

/** In YAML, a key with nothing after it is null. */
const withoutBlanks = (monitor: unknown) =>
  isObject(monitor) ? Object.fromEntries(Object.entries(monitor).filter(([, value]) => value !== null)) : monitor;

export async function readMonitorsFile(path: string): Promise<MonitorsFile> {
  const name = path === "-" ? "standard input" : path;
  const bytes = await (path === "-" ? readStandardInput() : readFile(path)).catch((error) => {
    throw badInput(`${name} could not be read: ${describeFileError(error)}.`);
  });
  const file = parseFile(bytes, "part");
  if ("reason" in file) throw badInput(`${name} ${file.reason.replace("an OpenAPI document", "a monitors file")}.`);
  refuseRepeatedKeys(bytes, name);
  const at = (keys: string[]) => {
    const pointer = keys.map((key) => `/${escapePointerToken(key)}`).join("");
    return `${name}:${file.linesOf([pointer]).get(pointer) ?? 1}`;
  };

  const { monitors, ...others } = isObject(file.value) ? file.value : { monitors: undefined };
  const stray = Object.keys(others).find((key) => !key.startsWith("x-"));
  if (stray !== undefined)
    throw badInput(`${at([stray])} has an ${unknownKey(stray, ["monitors"])} (a key of your own must start with x-).`);
  if (!Array.isArray(monitors))
    throw badInput(`${name} must hold a list under "monitors", as in monitors: [{ name, url, every }].`);
  if (monitors.length > MAX_APPLIED_MONITORS) {
    const [held, most] = [monitors.length, MAX_APPLIED_MONITORS].map(formatNumber);
    throw new Problem("too-large", `${name} holds ${held} monitors, and ${most} can be applied at once.`);
  }

  return {
    monitors: monitors.map(withoutBlanks),
    locate: (message) =>
      message
        .replace(PLACE, (place: string, _index, field: string, offset: number) => {
          const misspelt = UNKNOWN_KEY.exec(message.slice(offset + place.length))?.slice(1) ?? [];
          return at([...place.split("."), ...misspelt]) + field.replace(".", ", field ");
        })
        .replace(/^The request is/, "The file is"),
  };
}
