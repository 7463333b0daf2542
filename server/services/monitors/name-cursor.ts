import { Problem } from "@/lib/errors";

/** For lists in order of name. UTF-16 keeps the longest name within a cursor's length. */
export const cursorAfter = (name: string): string => Buffer.from(name, "utf16le").toString("base64url");

export function nameIn(cursor = ""): string {
  const name = Buffer.from(cursor, "base64url").toString("utf16le");
  if (cursorAfter(name) === cursor && !name.includes("\0")) return name;
  throw new Problem("bad-input", "That cursor is not one that this list gave.");
}
