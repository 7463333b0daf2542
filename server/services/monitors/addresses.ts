import { z } from "zod";
import { parseTarget } from "@/lib/grade/target";
import { address } from "./kinds/address";
import type { MonitorKind } from "./kinds/kind";

/** The fields of a monitor's kind, as they are stored. */
export type Input = Record<string, unknown>;

export interface Address {
  field: string;
  /** As typed. */
  text: string;
}

const addressCheck = address.def.checks?.at(-1);

function isAddress(schema: unknown): boolean {
  if (schema instanceof z.ZodOptional) return isAddress(schema.unwrap());
  if (schema instanceof z.ZodPipe) return isAddress(schema.out);
  return schema instanceof z.ZodString && (schema.def.checks ?? []).some((check) => check === addressCheck);
}

const addressFields = new WeakMap<MonitorKind, string[]>();

/** Every address that a monitor calls: the fields that its kind built from `address`. */
export function addressesOf(kind: MonitorKind, input: Input): Address[] {
  const { shape } = kind.fields;
  const fields = addressFields.get(kind) ?? Object.keys(shape).filter((field) => isAddress(shape[field]));
  addressFields.set(kind, fields);
  const inner = (kind.innerAddressesOf?.(input) ?? []).map((text) => ({ field: kind.key, text }));
  return [
    ...fields.flatMap((field) => (typeof input[field] === "string" ? { field, text: input[field] } : [])),
    ...inner,
  ];
}

/** The same whatever the scheme, port, case or closing dot. */
export const hostNameOf = (text: string): string => parseTarget(text).host.replace(/:\d+$/, "");

const KEY_NAME = /(?:api|app|access|auth|private|subscription)[_-]?(?:key|token)$|secret|passw(?:or)?d$/i;
/** Such a parameter may as well name a record, so its value decides. */
const DOUBTFUL_NAME = /^(?:key|token|auth|appid|jwt|sig|(?:x-\w+-)?signature)$/i;
const LOOKS_LIKE_A_KEY = /^(?!0x)(?=.*\d)(?=.*[a-z])\S{16,}$/i;

/** An address is shown, exported, sent in alerts and signed into receipts, so no key may be part of it. */
export function keyInQuery(text: string): string | undefined {
  const query = [...new URLSearchParams(/\?([^#]*)/.exec(text)?.[1])];
  const [name] =
    query.find(([name, value]) =>
      KEY_NAME.test(name) ? value.length >= 6 : DOUBTFUL_NAME.test(name) && LOOKS_LIKE_A_KEY.test(value),
    ) ?? [];
  return (
    name &&
    `has a key in its query (${name}), which receipts, alerts and exports would show; store it as a credential, which is sent in a header`
  );
}
