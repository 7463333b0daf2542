import { formatMicros } from "@/lib/prices";

const CENT = 10_000;

/** To the cent, except that less than a cent is not shown as nothing. */
export const money = (micros: number): string =>
  formatMicros(micros < CENT ? micros : Math.round(micros / CENT) * CENT);

/** "$15", for the price table's round amounts. */
export const wholeMoney = (micros: number): string => formatMicros(micros).replace(/\.00$/, "");
