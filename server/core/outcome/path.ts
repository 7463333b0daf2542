const STEP = /(?:^|\.)([^.[\]]+)|\[(\d+)\]|\["([^"]*)"\]|\['([^']*)'\]/gy;

/**
 * The keys of `quote.amount`, `items[0].id` or `$["Global Quote"]["05. price"]`; none for the whole body. Undefined
 * when the text is not a path.
 */
export function keysOf(path: string): string[] | undefined {
  const bare = path.replace(/^\$(?=$|[.[])/, "");
  const steps = [...bare.matchAll(STEP)];
  if (steps.map(([text]) => text).join("") !== bare) return undefined;
  return steps.map(([, ...spellings]) => spellings.find((key) => key !== undefined) as string);
}
