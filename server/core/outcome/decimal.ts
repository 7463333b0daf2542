/** Exactly `units` × 10^`exponent`. */
export interface Decimal {
  units: bigint;
  exponent: number;
}

/** Bounds the work of bringing two numbers to one exponent. */
export const MAX_DIGITS = 1000;
/** A number that needs more zeros than this to be written out takes an exponent. */
const MAX_ZEROS = 100;
const NUMERAL = /^(-?\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i;

/** Undefined for a numeral past the limit. */
export function parseDecimal(numeral: string): Decimal | undefined {
  const [, whole, fraction = "", power = "0"] = (numeral.length <= MAX_DIGITS && NUMERAL.exec(numeral)) || [];
  if (whole === undefined || Math.abs(Number(power)) > MAX_DIGITS) return undefined;
  return { units: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/** The decimal that a person wrote for this double: 0.1 is a tenth. */
export const decimalOf = (value: number | bigint): Decimal => parseDecimal(String(value)) as Decimal;

const unitsBeside = (value: Decimal, other: Decimal) =>
  value.units * 10n ** BigInt(Math.max(value.exponent - other.exponent, 0));

export const add = (a: Decimal, b: Decimal): Decimal => ({
  units: unitsBeside(a, b) + unitsBeside(b, a),
  exponent: Math.min(a.exponent, b.exponent),
});

export const divides = (step: Decimal, value: Decimal): boolean =>
  unitsBeside(value, step) % unitsBeside(step, value) === 0n;

const negated = ({ units, exponent }: Decimal): Decimal => ({ units: -units, exponent });

const magnitude = (value: Decimal) => (value.units < 0n ? negated(value) : value);

export const compare = (a: Decimal, b: Decimal): number => Math.sign(Number(add(a, negated(b)).units));

export const distance = (a: Decimal, b: Decimal): Decimal => magnitude(add(a, negated(b)));

export const larger = (a: Decimal, b: Decimal): Decimal => (compare(a, b) < 0 ? b : a);

/** Relative to the one that is further from zero. The edge is within. */
export function isWithin(a: Decimal, b: Decimal, percent: Decimal): boolean {
  const { units, exponent } = larger(magnitude(a), magnitude(b));
  return compare(distance(a, b), { units: units * percent.units, exponent: exponent + percent.exponent - 2 }) <= 0;
}

/** The one spelling of each number: 1.0, 1 and 10e-1 are all "1". */
export function decimalText(value: Decimal): string {
  if (value.units === 0n) return "0";
  const sign = value.units < 0n ? "-" : "";
  const all = String(magnitude(value).units);
  const digits = all.replace(/(?<=[1-9])0+$/, "");
  const point = all.length + value.exponent;
  if (point - digits.length > MAX_ZEROS || point < -5)
    return `${sign}${digits.replace(/^\d(?=\d)/, "$&.")}e${point > 0 ? "+" : ""}${point - 1}`;
  if (point <= 0) return `${sign}0.${"0".repeat(-point)}${digits}`;
  return (
    sign + (point >= digits.length ? digits.padEnd(point, "0") : `${digits.slice(0, point)}.${digits.slice(point)}`)
  );
}
