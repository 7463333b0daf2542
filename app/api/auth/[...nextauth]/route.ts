import { handleAuth } from "@/server/runtime/auth";
import { route } from "@/server/runtime/http/route";

export const GET = route(handleAuth);
export const POST = GET;
