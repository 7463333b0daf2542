import { compare, type Decimal, decimalOf, distance, isWithin, larger } from "./decimal";
import type { Value } from "./value";

export interface Voter {
  name: string;
  value: Value;
}

export const byName = (a: { name: string }, b: { name: string }): number =>
  Number(a.name > b.name) - Number(a.name < b.name);

const agree = (a: Value, b: Value, percent: Decimal) =>
  a.number && b.number ? isWithin(a.number, b.number, percent) : a.canonical === b.canonical;

/** The greatest distance between two members. */
function spreadOf(group: Voter[]): Decimal {
  const numbers = group.flatMap(({ value }) => value.number ?? []);
  return numbers.flatMap((a) => numbers.map((b) => distance(a, b))).reduce(larger, decimalOf(0));
}

const byNames = (a: Voter[], b: Voter[]) =>
  a.map((member, index) => byName(member, b[index] as Voter)).find((order) => order !== 0) ?? 0;

/** The largest groups in which every pair agrees, the best first: by the smallest spread, then by names. */
export function largestGroups<Each extends Voter>(voters: Each[], tolerancePercent: number): Each[][] {
  const percent = decimalOf(tolerancePercent);
  const groups: Each[][] = [[]];
  for (const voter of voters.toSorted(byName)) {
    const joined = groups.filter((group) => group.every(({ value }) => agree(value, voter.value, percent)));
    groups.push(...joined.map((group) => [...group, voter]));
  }
  const most = Math.max(1, ...groups.map(({ length }) => length));
  return groups
    .filter(({ length }) => length === most)
    .sort((a, b) => compare(spreadOf(a), spreadOf(b)) || byNames(a, b));
}
