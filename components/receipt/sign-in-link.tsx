"use client";

import { usePathname } from "next/navigation";
import { withReturn } from "@/lib/accounts/paths";
import { ButtonLink } from "../ui/button";

export function SignInLink() {
  return (
    <ButtonLink href={withReturn("/sign-in", usePathname())} variant="primary">
      Sign in
    </ButtonLink>
  );
}
