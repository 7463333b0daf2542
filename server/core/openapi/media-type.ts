/** "Application/JSON; charset=utf-8" is "application/json". */
export const essenceOf = (contentType: string | undefined): string =>
  (contentType ?? "").split(";", 1)[0]?.trim().toLowerCase() ?? "";

export const isJsonType = (type: string): boolean => type.endsWith("/json") || type.endsWith("+json");

/** Whether a documented type or range, such as `text/*`, covers a type. */
export const coversType = (range: string, type: string): boolean =>
  range === type || range === "*/*" || (range.endsWith("/*") && type.startsWith(range.slice(0, -1)));
