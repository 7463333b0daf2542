/// <reference lib="es2024.string" />

/** At most `length` long, with a mark where it was cut, and never with half a character. */
export const clip = (text: string, length = 500): string =>
  (text.length > length ? `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…` : text).toWellFormed();
