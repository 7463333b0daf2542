import { z } from "zod";
import { HOSTED, SUITE_DIGEST } from "@/lib/suite/stored";

const fitsAServer = (text: string) => Buffer.byteLength(text) <= HOSTED.fileBytes;

export const fileText = z
  .string()
  .refine(fitsAServer, `is larger than the ${HOSTED.fileBytes / 2 ** 20} MB that a server takes`);

export const suiteDigest = z
  .string()
  .trim()
  .refine((text) => SUITE_DIGEST.test(text), "must be a suite's SHA-256 digest of 64 hex digits")
  .overwrite((text) => text.toLowerCase().replace("sha256:", ""));

export const environment = z
  .string()
  .max(200)
  .optional()
  .describe("One of the suite's environments. Not needed when it has only one.");

export const timeoutSeconds = z
  .number()
  .min(1)
  .max(25)
  .optional()
  .describe("How long the reply may take; 10 unless given.");

export const variables = z
  .record(z.string().min(1).max(200), z.union([z.string(), z.number(), z.boolean()], "must be text or a number"))
  .refine((all) => JSON.stringify(all).length <= 64 * 1024, "are larger than 64 KB")
  .optional()
  .describe("Values for the suite's {{variables}}, over those of its environment.");
