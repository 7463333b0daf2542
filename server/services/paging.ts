import { z } from "zod";

/** The input that every list takes. */
export const PAGING = {
  limit: z.int().min(1).max(1000).default(50).describe("How many items a page holds at most."),
  cursor: z.string().max(500).optional().describe("The `nextCursor` of the page before."),
};

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable().describe("Null on the last page.") });

/** From a query that asked for one row more than `limit`, to learn whether there is another page. */
export function toPage<Item>(rows: Item[], limit: number, cursorOf: (last: Item) => string) {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? cursorOf(items.at(-1) as Item) : null };
}
