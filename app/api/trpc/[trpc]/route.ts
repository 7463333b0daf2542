import { route } from "@/server/runtime/http/route";
import { handleTrpc } from "@/server/trpc/handler";

export const GET = route(handleTrpc);
export const POST = GET;
