import { redirect } from "next/navigation";

export default function MonitorsPage() {
  redirect("/dashboard");
}
