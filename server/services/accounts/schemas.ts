import { z } from "zod";
import { PASSWORD_LENGTH, ROLES } from "@/lib/accounts/rules";

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, "must be an email address")
  .describe("An email address.");

export const passwordSchema = z.string().max(PASSWORD_LENGTH.most).describe("The account's present password.");

export const newPasswordSchema = passwordSchema
  .min(PASSWORD_LENGTH.least, `must have at least ${PASSWORD_LENGTH.least} characters`)
  .describe("The password to sign in with from now on.");

export const tokenSchema = z.string().describe("The token at the end of the link.");

export const roleSchema = z.enum(ROLES).describe("An owner also manages the workspace's members.");

export const nameSchema = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(80)
  .regex(/^\P{Cc}*$/u, "must be one line of text");

export const NOTHING = z.object({});
