import { redirect } from "next/navigation";
import { withReturn } from "@/lib/accounts/paths";
import { newMonitorPath } from "@/lib/monitors/dashboard";

/** Where the home page's form goes: to sign-up, which leads on to a new monitor of that address. */
export function GET({ url }: Request) {
  redirect(withReturn("/sign-up", newMonitorPath({ url: new URL(url).searchParams.get("url") ?? "" })));
}
