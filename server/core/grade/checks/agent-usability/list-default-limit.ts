import { nonNullShapeOf } from "../../../openapi/shape";
import { fail, pass } from "../../check";
import { UNRESOLVED } from "../../contract/bodies";
import { lacks, listCheck } from "../../contract/lists";

const MAX_DEFAULT = 100;
const MAX_READ = 1000;

const NUMBER = String.raw`(\d{1,3}(?:,\d{3})+|\d{1,9})`;
const DEFAULT =
  "(?:default|défaut|defecto|predeterminado|padrão|predefinit|standaard|standardwert|standardmäßig|умолчанию|默认|預設|デフォルト|기본)";
const WHEN_ABSENT = String.raw`(?:unspecified|omitted|unset|absent|left (?:blank|empty)|(?:not|n't) (?:\w+ )?(?:specif|set|provide|suppl|given|include|use|pass|present)|no \w+(?: \w+)? is (?:specified|provided|given|set))`;
/** The rest of the clause, as long as it does not turn to the bounds. */
const GAP = String.raw`(?:(?!(?<!(?:and|&) )\bmax(?:imum)?(?: value)?(?: is|:)|\bmin)[^\d.;]){0,90}?`;

const STATED_DEFAULTS = [
  String.raw`${NUMBER}[\x60*"']{0,2} (?:[a-z]+ ){0,4}(?:by default|is the default|par défaut|por defecto|\(default\))`,
  `${DEFAULT}${GAP}${NUMBER}`,
  `${WHEN_ABSENT}(?:[^\\d.;]|\\b0\\b){0,110}?${NUMBER.replace("(", "(?<![\\d,])(?!0)(")}`,
].map((pattern) => new RegExp(pattern, "i"));

function statedDefault(description: string): number | undefined {
  const text = description.slice(0, MAX_READ).replace(/\s+/g, " ");
  for (const pattern of STATED_DEFAULTS) {
    const digits = pattern.exec(text)?.[1];
    if (digits) return Number(digits.replaceAll(",", ""));
  }
  return undefined;
}

export const listDefaultLimit = listCheck({
  id: "list-default-limit",
  weight: 2,
  title: "Lists are short by default",
  expected: `The page size is required, or has a default of at most ${MAX_DEFAULT} in its schema or its description.`,
  why: "An agent's first call usually has no options, and should still be safe.",
  fix: "Give the page-size parameter a `default`, such as 20.",
  failing: ["returns a list with no small default size", "return a list with no small default size"],
  judge({ limit }, operation) {
    if (!limit) return lacks(operation, "has no page-size parameter, so no default size either");
    const { name, node, schema, description, required } = limit;
    const shape = schema && nonNullShapeOf(schema);
    const declared = Number.parseFloat(String(shape?.keyword("default")));
    const size = Number.isNaN(declared) ? statedDefault(description ?? "") : declared;
    if (required || (size !== undefined && size >= 1 && size <= MAX_DEFAULT)) return pass();
    if (size === undefined) return shape?.incomplete ? UNRESOLVED : fail(`\`${name}\` states no default.`, { node });
    const fault = size > MAX_DEFAULT ? `more than ${MAX_DEFAULT}` : "which is not a page size";
    return fail(`\`${name}\` defaults to ${size}, ${fault}.`, { node });
  },
});
