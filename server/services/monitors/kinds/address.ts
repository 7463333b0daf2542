import { z } from "zod";
import { messageOf } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";

/** An address as people type it: the scheme may be left out. */
export const address = z
  .string()
  .trim()
  .superRefine((text, context) => {
    try {
      parseTarget(text);
    } catch (error) {
      context.addIssue(messageOf(error).replace(/\.$/, ""));
    }
  });
